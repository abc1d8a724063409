// The form under a ruling or a review follows the move shown, and a tap on the board may send it.
const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-place]"));
let noting = 0;

document.addEventListener("moved", (event) => {
  const after = /** @type {HTMLInputElement | null} */ (document.querySelector("[data-most]"));
  const move = /** @type {CustomEvent<number>} */ (event).detail;
  if (after) after.value = `${Math.min(move, Number(after.dataset.most))}`;
  // A browser allows only so many changes of address a second, and the slider makes more.
  clearTimeout(noting);
  noting = setTimeout(() => history.replaceState(history.state, "", `#move-${move}`), 100);
});

// The move shown is in the address, so a reload or Back returns to it.
const noted = /^#move-(\d+)$/.exec(location.hash);
if (noted) Reflect.get(window, "replay")?.go(Number(noted[1]));

document.addEventListener("click", (event) => {
  const attribute = form?.dataset.place;
  const tapped = attribute && /** @type {Element} */ (event.target).closest(`[${attribute}]`);
  if (!tapped) return;
  form.at.value = tapped.getAttribute(attribute);
  form.requestSubmit();
});
