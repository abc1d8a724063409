// On a phone the controls lie over the foot of the board. The page scrolls just so far that they
// cover nothing that is to be tapped or read, and controls too long for that go below the board.
// With data-editing="SELECTOR", the controls name the part of the board that they change.

const MOST_OF_THE_SCREEN = 0.45;
const PIXELS_TO_SPARE = 6;
const WORTH_SEEING = ".board :is(.edited, .tappable, .above .proof, .above .clash)";

let isLong = false;

/** An answer that arrives by itself `isUnasked`, and takes nobody away from what they read. */
export function arrange({ isUnasked = false } = {}) {
  const controls = document.querySelector(".table > .controls");
  if (!controls) return;
  const editing = controls.getAttribute("data-editing");
  if (editing) document.querySelector(`.board ${editing}`)?.classList.add("edited");
  const wasLong = isLong;
  controls.classList.remove("long");
  if (getComputedStyle(controls).position !== "sticky") return;
  const { height, top } = controls.getBoundingClientRect();
  isLong = height > innerHeight * MOST_OF_THE_SCREEN && !editing;
  controls.classList.toggle("long", isLong);
  const isScrolledPast = top + height < innerHeight / 2;
  if ((isUnasked && isLong === wasLong) || (isScrolledPast && !editing)) return;
  if (isLong) {
    const wanted = innerHeight - Math.min(height, innerHeight * 0.7);
    scrollBy(0, Math.max(0, controls.getBoundingClientRect().top - wanted));
    return;
  }
  if (wasLong) scrollTo(0, 0);
  reveal([...document.querySelectorAll(WORTH_SEEING)], innerHeight - height);
}

/**
 * Bring the parts above `floor`. If they do not all fit, the page stays as it is.
 * @param {Element[]} parts
 * @param {number} floor
 */
function reveal(parts, floor) {
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const top = Math.min(...boxes.map((box) => box.top));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  if (!parts.length || bottom - top > floor) return;
  if (top < 0) scrollBy(0, top - PIXELS_TO_SPARE);
  else if (bottom > floor) scrollBy(0, Math.min(top, bottom - floor + PIXELS_TO_SPARE));
}
