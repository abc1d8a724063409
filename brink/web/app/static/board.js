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
 * The button that a tap here stands for. The innermost part counts, and of its buttons the latest.
 * @param {Element | null} part
 * @returns {HTMLElement | undefined}
 */
export function buttonFor(part) {
  if (!part?.closest(".board") || part.matches(".board")) return undefined;
  const button = buttons().findLast((each) => part.matches(each.dataset.on ?? ""));
  return button ?? buttonFor(part.parentElement);
}

/**
 * Selectors that find this part on a later board: the part itself, then each that holds it.
 * @param {Element | null} part
 * @returns {string[]}
 */
export function selectorsOf(part) {
  if (!part || part.matches(".board")) return [];
  const outer = selectorsOf(part.parentElement);
  const name = part.getAttributeNames().find((each) => each.startsWith("data-"));
  if (!name) return outer;
  const own = `[${name}="${CSS.escape(part.getAttribute(name) ?? "")}"]`;
  const twins = [...(part.parentElement?.children ?? [])].filter((each) => each.matches(own));
  return [`${outer[0] ?? ".board"} :nth-child(${twins.indexOf(part) + 1} of ${own})`, ...outer];
}
