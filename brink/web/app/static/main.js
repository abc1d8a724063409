// Forms are sent without leaving the page, so a refusal keeps what was typed. Inside an element
// with data-live, links too change the page in place.
import { draftsSent, keepDraft } from "./drafts.js";
import { arrive } from "./history.js";
import { isGoingBack, settle, visit } from "./page.js";
import { forget, isBusy, isLive, press, resume, suspend, tapBoard } from "./taps.js";

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest("a, [data-back]");
  if (!control) return tapBoard(target);
  if (event.ctrlKey || event.metaKey || control.matches("[download], [href^='#']")) return;
  if (isLive(control) || isBusy()) {
    event.preventDefault();
    press(control);
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  press(event.submitter ?? /** @type {Element} */ (event.target));
});

document.addEventListener("input", (event) => keepDraft(/** @type {Element} */ (event.target)));

document.addEventListener("reset", (event) =>
  draftsSent(/** @type {HTMLFormElement} */ (event.target))(),
);

document.addEventListener("change", (event) => {
  const form = /** @type {Element} */ (event.target).closest("form");
  if (form?.matches("[data-eager]")) form.requestSubmit();
});

addEventListener("popstate", () => {
  if (!document.querySelector("[data-live]") || !arrive() || isGoingBack()) return;
  forget();
  visit(location.href, null, "replace");
});

addEventListener("beforeunload", suspend);

// A page that comes back from the browser's memory may be out of date, or another player's.
addEventListener("pageshow", (event) => event.persisted && location.reload());

settle();
resume();
