// Line numbers beside the textarea in .numbered. A button with data-line="N" marks that line and
// goes to it. What the text was read as, in data-answer, is brought into sight when it comes.

const area = () =>
  /** @type {HTMLTextAreaElement | null} */ (document.querySelector(".numbered textarea"));
const list = () => document.querySelector(".numbered ol");

function number() {
  const lines = area()?.value.split("\n") ?? [];
  list()?.replaceChildren(
    ...lines.map((text) => {
      const line = document.createElement("li");
      line.appendChild(document.createElement("span")).textContent = text;
      return line;
    }),
  );
}

/** @param {Element} button */
const indexOf = (button) => Number(button.getAttribute("data-line")) - 1;

document.addEventListener("input", ({ target }) => target === area() && number());

document.addEventListener("click", ({ target }) => {
  const [button, text] = [/** @type {Element} */ (target).closest("[data-line]"), area()];
  if (!(button && text)) return;
  const end = text.value.split("\n", indexOf(button) + 1).join("\n").length;
  text.setSelectionRange(end, end);
  text.focus({ preventScroll: true });
  list()?.children[indexOf(button)]?.scrollIntoView({ block: "center" });
});

document.addEventListener("settled", () => {
  // Text that came back from the server is not saved yet, so it stays a draft.
  area()?.dispatchEvent(new Event("input", { bubbles: true }));
  for (const button of document.querySelectorAll("[data-line]")) {
    list()?.children[indexOf(button)]?.classList.add("marked");
  }
  if (document.activeElement?.matches("[type=radio]")) return;
  /** @type {HTMLElement | null} */ (document.querySelector("[data-answer]"))?.focus();
});

number();
