// Steps through frames that Python made. A frame lists the parts that its move changed, and has
// a title if it opens a play.
window.replay = (() => {
  "use strict";
  const element = (id) => document.getElementById(id);
  const root = element("replay");
  const { lines, fragments, views } = JSON.parse(root.querySelector("script[type]").text);
  const markup = (fragment) => fragments[fragment].map((line) => lines[line]).join("\n");
  let frames = views.all;
  const parts = [...root.querySelectorAll("[data-part]")];
  const entries = [...root.querySelectorAll("#moves button")];
  const endsOfPlays = frames.filter((_, at) => frames[at + 1]?.title !== null).map((f) => f.move);
  const playOf = (move) => endsOfPlays.findIndex((end) => end >= move);
  let shown = {};
  let current;

  function draw(soFar) {
    const wanted = Object.assign({}, ...soFar.map((frame) => frame.changes));
    for (const part of parts) {
      const name = part.dataset.part;
      if (wanted[name] !== shown[name]) part.innerHTML = markup(wanted[name]);
    }
    shown = wanted;
    keepZoom(element("board"));
  }

  function tell(soFar) {
    const play = soFar.slice(soFar.findLastIndex((frame) => frame.title !== null));
    element("play").textContent = play[0].title;
    element("play").classList.toggle("illegal", play[0].illegal);
    element("steps").innerHTML = play.map((frame) => frame.steps).join("");
    element("standing").textContent = play.at(-1).standing;
  }

  function go(move) {
    const soFar = frames.filter((frame, at) => at === 0 || frame.move <= move);
    current = soFar.at(-1).move;
    draw(soFar);
    tell(soFar);
    element("position").value = playOf(current);
    element("first").ariaDisabled = element("back").ariaDisabled = soFar.length === 1;
    element("forward").ariaDisabled = element("last").ariaDisabled = soFar.length === frames.length;
    for (const entry of entries) {
      entry.ariaCurrent = Number(entry.dataset.move) === endsOfPlays[playOf(current)];
    }
    root.dispatchEvent(new CustomEvent("moved", { detail: current, bubbles: true }));
  }

  const steps = {
    first: () => go(0),
    back: () => go(endsOfPlays.findLast((end) => end < current) ?? 0),
    forward: () => go(endsOfPlays.find((end) => end > current) ?? Infinity),
    last: () => go(Infinity),
  };
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

  for (const [id, step] of Object.entries(steps)) element(id).addEventListener("click", step);
  element("position").max = endsOfPlays.length - 1;
  element("position").addEventListener("input", ({ target }) => go(endsOfPlays[target.value]));
  document.addEventListener("keydown", (event) => {
    if (event.key in keys && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      steps[keys[event.key]]();
    }
  });
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("[data-move]");
    if (!link) return;
    go(Number(link.dataset.move));
    const { top } = element("play").getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) root.scrollIntoView();
  });
  const switches = [...root.querySelectorAll("[data-view]")];
  for (const button of switches) {
    button.addEventListener("click", () => {
      for (const each of switches) each.ariaPressed = each === button;
      frames = views[button.dataset.view];
      go(current);
    });
  }
  for (const control of root.querySelectorAll("nav, #views")) control.hidden = false;
  steps.last();
  return { go };
})();
