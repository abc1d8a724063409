// In the app each tap brings a new map. It keeps the zoom that was chosen, unless all that can be
// tapped, or all that has changed, lies elsewhere. On a phone, a tap on the world only zooms in.
(() => {
  const isNarrow = () => matchMedia("(max-width: 40rem)").matches;
  const buttons = () => [...document.querySelectorAll(".twilight .zoom button:not(.narrow)")];
  const boxOf = (button) => button.querySelector("[data-box]").dataset.box;
  const hasChanged = (button) =>
    document.querySelector(`.twilight [data-region="${button.dataset.region}"] > .changed`);
  let chosen;

  function restoreZoom() {
    const [world, ...regions] = buttons();
    if (!world) return;
    const followed = boxOf(document.querySelector(".twilight .zoom .narrow"));
    const usual = isNarrow() ? regions.find((each) => boxOf(each) === followed) : world;
    const kept = buttons().find((each) => boxOf(each) === chosen);
    const isLit = (button) => button.matches(".lit");
    const wanted = regions.some(isLit) ? regions.filter(isLit) : regions.filter(hasChanged);
    const isOfUse = kept && (kept === world || wanted.includes(kept) || !wanted.length);
    const shown = isOfUse ? kept : usual;
    if (isLit(shown)) chosen = boxOf(shown);
    zoomTo(shown);
  }

  document.addEventListener("settled", () => {
    restoreZoom();
    // A long list of cards may have led the reader away from the map that is now to be tapped.
    document.querySelector(".twilight.choosing .zoomed")?.scrollIntoView({ block: "nearest" });
  });

  /** The zoom that a tap asks for, if that is all that it does. */
  function zoomAskedBy(target) {
    const country = target.closest(".twilight [data-country]");
    if (!country) return target.closest(".twilight .zoom button");
    const pressed = document.querySelector(".twilight .zoom [aria-pressed=true]");
    chosen = boxOf(pressed);
    if (!(isNarrow() && pressed.matches(".wide"))) return null;
    return buttons().find((each) => each.dataset.region === country.dataset.region);
  }

  document.addEventListener(
    "click",
    (event) => {
      const button = zoomAskedBy(event.target);
      if (!button) return;
      event.stopImmediatePropagation(); // It is no tap for the server.
      chosen = boxOf(button);
      zoomTo(button);
    },
    true,
  );
  restoreZoom();
})();
