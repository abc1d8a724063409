// The queue of taps. A link or a form is made for the page that it is on, so a tap that comes while
// that page is being replaced waits its turn, and then presses the same control on the new page.
import { buttonFor, selectorsOf } from "./board.js";
import { beginAnew, goBack, submit, visit } from "./page.js";
import { complain, Refusal } from "./requests.js";

/**
 * What finds a control again: the first of the `selectors` to match, or else its `words`.
 * @typedef {{selectors: string[], words?: string, isOnBoard?: boolean, face: string}} Tap
 */

/** The first is the one under way. @type {Tap[]} */
let queue = [];

export const isBusy = () => queue.length > 0;

/** @param {Element} control */
const wordsOf = (control) => `${control.getAttribute("value")} ${control.textContent?.trim()}`;

/** @param {string | undefined} words */
const controlsWith = (words) =>
  [...document.querySelectorAll("a, button")].filter((each) => wordsOf(each) === words);

/** @param {Element} control */
const isPost = (control) => control.matches("form[method=post], form[method=post] button");

/** @param {Element} control */
export const isLive = (control) =>
  Boolean(control.closest("[data-live]")) && !control.matches("[data-leave]");

/**
 * Press a link, a button or a form without one, now or in its turn.
 * @param {Element} control
 */
export function press(control) {
  const selectors = ["id", "data-key", "action"]
    .filter((name) => control.hasAttribute(name))
    .map((name) => `[${name}="${CSS.escape(control.getAttribute(name) ?? "")}"]`);
  const words = controlsWith(wordsOf(control)).length === 1 ? wordsOf(control) : undefined;
  const face = control.matches("form") ? "…" : control.innerHTML;
  control.classList.add("pressed");
  enqueue({ selectors, words, face }, control);
}

/**
 * While taps wait, it is not yet known which button a part of the board will stand for.
 * @param {Element} part
 */
export function tapBoard(part) {
  const selectors = part.closest(".board") ? selectorsOf(part) : [];
  if (!isBusy()) return buttonFor(part)?.click();
  if (!selectors.length) return;
  document.querySelector(selectors.at(-1) ?? "")?.classList.add("pressed");
  enqueue({ selectors, isOnBoard: true, face: buttonFor(part)?.innerHTML ?? "…" });
}

/**
 * @param {Tap} tap
 * @param {Element} [control]
 */
function enqueue(tap, control) {
  // Whoever taps again what is still being saved is impatient, and does not mean it twice.
  const meant = control ?? find(tap);
  const isAgain = meant?.matches("button") && queue.some((each) => find(each) === meant);
  if (meant && isAgain && isPost(meant) && !meant.closest("[data-repeats]")) return;
  queue.push(tap);
  if (queue.length === 1) work(control);
  else showQueue();
}

/** @param {Tap} tap */
function find({ selectors, words, isOnBoard }) {
  const found = selectors.map((each) => [...document.querySelectorAll(each)].at(-1)).find(Boolean);
  if (isOnBoard) return buttonFor(found ?? null);
  const alike = controlsWith(words);
  return found ?? (alike.length === 1 ? alike[0] : undefined);
}

/** @param {Element} [first] */
async function work(first) {
  const mine = queue;
  for (let known = first; mine === queue && isBusy(); known = undefined) {
    const control = known ?? find(queue[0]);
    showQueue(control);
    const isDone = control && (await carryOut(control));
    if (mine !== queue) return;
    if (isDone) queue.shift();
    else giveUp(control ? queue.length - 1 : queue.length);
  }
  showQueue();
}

/**
 * Whether the page is now the one that the control leads to.
 * @param {Element} control
 */
async function carryOut(control) {
  if (control.matches("[data-back]")) return goBack();
  if (control instanceof HTMLFormElement) return submit(control, null, isLive(control));
  if (control instanceof HTMLButtonElement && control.form) {
    return submit(control.form, control, isLive(control));
  }
  const address = control.getAttribute("href") ?? "";
  if (isLive(control)) return visit(address, control, "push");
  forget();
  location.assign(address);
  return true;
}

/** @param {number} left How many taps were made for a page that never came. */
function giveUp(left) {
  forget();
  if (!left) return;
  const taps = left === 1 ? "Your last tap was" : `Your last ${left} taps were`;
  const problem = document.getElementById("problem");
  if (problem) problem.append(` ${taps} not taken.`);
  else complain(new Refusal(`${taps} not taken, as the choices had changed.`), null);
}

export function forget() {
  queue = [];
  showQueue();
}

/** @param {Element} [underWay] */
function showQueue(underWay = queue[0] && find(queue[0])) {
  const strip = document.getElementById("queue");
  if (strip) strip.innerHTML = queue.map((tap) => `<span>${tap.face}</span>`).join("");
  // After a reload, nobody could tell whether a form that was being sent had arrived.
  const taps = underWay && isPost(underWay) ? [] : queue;
  sessionStorage.setItem("queue", JSON.stringify({ address: location.href, taps }));
  document.dispatchEvent(new Event("queued"));
}

/** The page is about to go. Its taps stay stored as they are, for `resume`. */
export function suspend() {
  if (isBusy()) beginAnew();
  queue = [];
}

/** Go on with the taps that a reload cut off. */
export function resume() {
  const { address, taps } = JSON.parse(sessionStorage.getItem("queue") ?? "{}");
  queue = address === location.href ? taps : [];
  work();
}
