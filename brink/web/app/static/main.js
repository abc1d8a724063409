// Forms are sent without leaving the page, so a refusal keeps what was typed. Inside an element
// with data-live, links too change the page in place.
import { forwardTap } from "./board.js";
import { settle, submit, visit } from "./page.js";

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest("a");
  if (!link) return forwardTap(target);
  const isOrdinary = event.ctrlKey || event.metaKey || link.matches("[download], [data-leave]");
  if (link.closest("[data-live]") && !isOrdinary) {
    event.preventDefault();
    visit(link.href, link);
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(/** @type {HTMLFormElement} */ (event.target), event.submitter);
});

document.addEventListener("change", (event) => {
  const form = /** @type {Element} */ (event.target).closest("form");
  if (form?.matches("[data-eager]")) form.requestSubmit();
});

// A page that comes back from the browser's memory may be out of date, or another player's.
addEventListener("pageshow", (event) => event.persisted && location.reload());

settle();
