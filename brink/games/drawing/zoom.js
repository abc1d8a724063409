// A drawing's zoom buttons: each holds the viewBox that it shows, which may itself be a part.
function zoomTo(button) {
  const drawing = button.closest(".drawing");
  for (const each of drawing.querySelectorAll(".zoom button")) {
    each.setAttribute("aria-pressed", each === button);
  }
  const { box } = button.querySelector("[data-box]").dataset;
  drawing.querySelector(".zoomed").setAttribute("viewBox", box);
}

function keepZoom(drawing) {
  const preset = matchMedia("(max-width: 40rem)").matches ? "narrow" : "wide";
  const button =
    drawing.querySelector(".zoom [aria-pressed=true]") ?? drawing.querySelector(`.zoom .${preset}`);
  if (button) zoomTo(button);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".zoom button");
  if (button) zoomTo(button);
});
