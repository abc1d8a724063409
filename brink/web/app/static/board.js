// A button with data-on="SELECTOR" may also be pressed by a tap on that part of the board.

/** @returns {HTMLElement[]} */
const buttons = () => [...document.querySelectorAll("[data-on]")].map(asHtml);

/** @param {Element} element */
const asHtml = (element) => /** @type {HTMLElement} */ (element);

/** Light up what the last row of the controls stands for. */
export function markTappable() {
  const row = buttons().findLast((each) => each.closest(".controls"))?.parentElement;
  for (const button of buttons().filter((each) => each.parentElement === row)) {
    for (const part of document.querySelectorAll(`.board ${button.dataset.on}`)) {
      part.classList.add("tappable");
    }
  }
}

/**
 * The innermost part counts, and of its buttons the latest.
 * @param {Element} target
 */
export function forwardTap(target) {
  const board = target.closest(".board");
  /** @type {Element | null} */
  let part = target;
  for (; board && part && part !== board; part = part.parentElement) {
    const button = buttons().findLast((each) => part?.matches(each.dataset.on ?? ""));
    if (button) return button.click();
  }
}
