// The second half of a double tap lands on whatever the first has put under the finger. So it is
// dropped if either half is a step: a button that posts a form, or anything with data-step.
// Within data-repeats, as for a key or a country that takes one piece a tap, every tap counts.
// This is inlined, and remembers in sessionStorage, so that it also holds across a page load.
(() => {
  const STEP = "form[method=post] button:not([type=button], [type=reset]), [data-step]";
  const MILLISECONDS_A_DOUBLE_TAP = 550;
  // On a slow network, an impatient tap may come long after the first, just as the page changes.
  const MILLISECONDS_TO_SEE = 250;
  const PIXELS_A_FINGER = 48;

  const last = () => JSON.parse(sessionStorage.getItem("tap") ?? "{}");
  /** @param {object} changes */
  const remember = (changes) =>
    sessionStorage.setItem("tap", JSON.stringify({ ...last(), ...changes }));
  /** @param {Event} event */
  const timeOf = (event) => performance.timeOrigin + event.timeStamp;

  /** @param {PointerEvent} event */
  function pressed(event) {
    const [before, time, x, y] = [last(), timeOf(event), event.clientX, event.clientY];
    const isSoon =
      time < before.time + MILLISECONDS_A_DOUBLE_TAP ||
      time < (before.answered ?? 0) + MILLISECONDS_TO_SEE;
    const isRepeat = isSoon && Math.hypot(x - before.x, y - before.y) < PIXELS_A_FINGER;
    remember({ time, x, y, isRepeat, hasStep: isRepeat && before.hasStep, answered: null });
  }

  /**
   * A tap on the board comes here twice: the second time on the button that it stands for.
   * @param {MouseEvent} event
   */
  function clicked(event) {
    const step = /** @type {Element} */ (event.target).closest(STEP);
    if (step && !step.closest("[data-repeats]")) remember({ hasStep: true });
    if (last().isRepeat && last().hasStep) {
      remember({ isRepeat: false }); // A screen reader's next click may come with no press.
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  addEventListener("pointerdown", pressed, true);
  addEventListener("click", clicked, true);
  addEventListener("keydown", () => sessionStorage.removeItem("tap"), true);
  document.addEventListener("settled", (event) =>
    remember({ answered: last().answered ?? timeOf(event) }),
  );
})();
