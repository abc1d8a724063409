// Changing the page in place. Once it has changed, it may ask for more:
// - data-load="ADDRESS" is filled from there. In what comes, the contents of an element with
//   data-into="SELECTOR" go to that other place instead. It may also send the browser on.
// - data-watch="ADDRESS" is asked every moment whether the page is out of date.
// A newer tap cancels all of it, which also stops the server's search.
import { markTappable } from "./board.js";
import { draftsSent, restoreDrafts } from "./drafts.js";
import { canGoBack, enter } from "./history.js";
import { resumeLinks } from "./places.js";
import { ask, complain, Refusal } from "./requests.js";
import { arrange } from "./scrolling.js";

const MILLISECONDS_A_WATCH = 700;
const MILLISECONDS_A_CLICK = 400;
const MILLISECONDS_TO_LEAVE = 5000;

let current = new AbortController();
let isSending = false;
let isBack = false;
// While the next page loads, this one still takes taps, and would send its form again.
let leavingUntil = 0;

export const isGoingBack = () => isBack;

// A click is lost if what it began on is replaced before it ends. So the page waits for it.
let clickEnded = Promise.resolve();
addEventListener("pointerdown", () => {
  clickEnded = new Promise((resolve) => {
    addEventListener("click", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, MILLISECONDS_A_CLICK);
  });
});

export function beginAnew() {
  current.abort();
  current = new AbortController();
  return current.signal;
}

/**
 * Whether the page has come.
 * @param {string} address
 * @param {Element | null} origin
 * @param {import("./history.js").Entry} entry
 * @param {() => void} [accept] It is called just before the page is shown.
 * @returns {Promise<boolean>}
 */
export async function visit(address, origin, entry, accept) {
  const signal = beginAnew();
  try {
    const { page, next } = await ask(address, { signal });
    if (next) return await visit(next, origin, entry, accept);
    await clickEnded;
    signal.throwIfAborted();
    accept?.();
    enter(address, entry);
    show(page);
    return true;
  } catch (error) {
    complain(error, origin);
    if (!(error instanceof DOMException)) watch(current.signal);
    return false;
  }
}

/** Take back the last tap, as the browser's Back does. */
export async function goBack() {
  if (!canGoBack()) return true;
  isBack = true;
  history.back();
  await new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  isBack = false;
  return visit(location.href, null, "replace");
}

/**
 * Whether the form was accepted.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {boolean} isInPlace
 */
export async function submit(form, button, isInPlace) {
  if (performance.now() < leavingUntil) return true;
  const body = new FormData(form, button);
  const accept = draftsSent(form);
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  /**
   * @param {string} next
   * @param {import("./history.js").Entry} entry
   */
  const goOn = (next, entry) => {
    if (isInPlace) return visit(next, form, entry, accept);
    accept();
    leavingUntil = performance.now() + MILLISECONDS_TO_LEAVE;
    location.assign(next);
    return true;
  };
  if (form.getAttribute("method") !== "post") {
    const query = new URLSearchParams([...body].map(([name, value]) => [name, `${value}`]));
    return goOn(`${address}?${query}`, "push");
  }
  isSending = true;
  form.ariaBusy = "true";
  try {
    const { page, next } = await ask(address, { method: "POST", body });
    if (next) return await goOn(next, form.matches("[data-undoable]") ? "push" : "saved");
    accept();
    beginAnew();
    show(page);
    return true;
  } catch (error) {
    complain(error, form);
    return false;
  } finally {
    isSending = false;
    form.ariaBusy = null;
  }
}

/** @param {Document} page */
export function show(page) {
  document.title = page.title;
  keepingPlace(page, () =>
    document.querySelector("main")?.replaceWith(page.querySelector("main") ?? ""),
  );
  settle();
}

/**
 * Swap in parts of a page, while the focus and the open folds stay as they were.
 * @param {Document} page
 * @param {() => void} swap
 */
function keepingPlace(page, swap) {
  const focused = document.activeElement?.id ?? "";
  for (const fold of page.querySelectorAll("details")) {
    const before = document.getElementById(fold.id);
    if (before instanceof HTMLDetailsElement) fold.open = before.open;
  }
  swap();
  document.getElementById(focused)?.focus({ preventScroll: true });
}

export function settle() {
  markTappable();
  restoreDrafts();
  resumeLinks();
  arrange();
  for (const undo of document.querySelectorAll("[data-back]"))
    undo.ariaDisabled = `${!canGoBack()}`;
  loadWithin(document.body, current.signal);
  watch(current.signal);
  document.dispatchEvent(new Event("settled"));
}

/**
 * @param {Element} parent
 * @param {AbortSignal} signal
 */
function loadWithin(parent, signal) {
  for (const slot of parent.querySelectorAll("[data-load]")) load(slot, signal);
}

/**
 * @param {Element} slot
 * @param {AbortSignal} signal
 */
async function load(slot, signal) {
  try {
    const { page, next } = await ask(slot.getAttribute("data-load") ?? "", { signal });
    if (next) return location.replace(next);
    await clickEnded;
    signal.throwIfAborted();
    const parts = [...page.querySelectorAll("[data-into]")];
    const homes = parts.map((part) => document.querySelector(`${part.getAttribute("data-into")}`));
    keepingPlace(page, () => {
      for (const [at, part] of parts.entries()) {
        homes[at]?.replaceChildren(...part.childNodes);
        part.remove();
      }
      slot.replaceChildren(...page.body.childNodes);
    });
    arrange({ isUnasked: true });
    for (const filled of [slot, ...homes]) if (filled) loadWithin(filled, signal);
  } catch (error) {
    if (!signal.aborted) slot.replaceChildren();
    complain(error, slot);
  }
}

/**
 * It outlasts a locked phone and a restarted server.
 * @param {AbortSignal} signal
 */
async function watch(signal) {
  const address = document.querySelector("[data-watch]")?.getAttribute("data-watch");
  while (address && !signal.aborted) {
    try {
      const next = document.hidden ? null : (await ask(address, { method: "POST", signal })).next;
      if (next && !isSending) return visit(next, null, "saved");
    } catch (error) {
      if (error instanceof Refusal) return complain(error, null);
    }
    await new Promise((resume) => setTimeout(resume, MILLISECONDS_A_WATCH));
  }
}
