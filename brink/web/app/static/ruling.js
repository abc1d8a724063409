// The forms under a ruling or a review follow the move shown, and the odds follow a tap on the map.
import { ask, complain } from "./requests.js";

const tray = /** @type {HTMLDetailsElement | null} */ (document.querySelector("#odds"));
const form = tray?.querySelector("form");
const place = tray?.querySelector("select");
const attribute = place?.dataset.taps ?? "data-place";
const answer = tray?.querySelector(".prose");
let asking = new AbortController();
let noting = 0;

async function showOdds() {
  if (!(tray?.open && form && answer && place?.value)) return;
  for (const each of document.querySelectorAll(`[${attribute}]`)) {
    each.classList.toggle("asked", each.getAttribute(attribute) === place.value);
  }
  asking.abort();
  asking = new AbortController();
  const query = new URLSearchParams([...new FormData(form)].map(([name, it]) => [name, `${it}`]));
  try {
    const { page } = await ask(`${form.action}?${query}`, { signal: asking.signal });
    form.querySelector("#problem")?.remove();
    answer.replaceChildren(...page.body.childNodes);
  } catch (error) {
    if (!(error instanceof DOMException)) answer.replaceChildren();
    complain(error, form);
  }
}

document.addEventListener("moved", (event) => {
  const after = /** @type {HTMLInputElement | null} */ (document.querySelector("[data-most]"));
  const move = /** @type {CustomEvent<number>} */ (event).detail;
  if (after) after.value = `${Math.min(move, Number(after.dataset.most))}`;
  showOdds();
  // A browser allows only so many changes of address a second, and the slider makes more.
  clearTimeout(noting);
  noting = setTimeout(() => history.replaceState(history.state, "", `#move-${move}`), 100);
});

// The move shown is in the address, so a reload or Back returns to it.
const noted = /^#move-(\d+)$/.exec(location.hash);
if (noted) Reflect.get(window, "replay")?.go(Number(noted[1]));

document.addEventListener("click", (event) => {
  const tapped = /** @type {Element} */ (event.target).closest(`[${attribute}]`);
  if (!(tray && place && tapped)) return;
  place.value = tapped.getAttribute(attribute) ?? "";
  if (tray.open) return showOdds();
  tray.open = true;
  // On a phone, the tray would cover the map.
  if (getComputedStyle(tray).position === "sticky") tapped.closest("#replay")?.scrollIntoView();
});

tray?.addEventListener("toggle", showOdds);
form?.addEventListener("change", showOdds);
// Here the arrow keys choose in the form, and do not step through the game.
form?.addEventListener("keydown", (event) => event.stopPropagation());
