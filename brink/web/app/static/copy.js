// A button with data-copy="ID" copies that element's text.
document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-copy]");
  const source = document.getElementById(button?.getAttribute("data-copy") ?? "");
  if (!button || !source) return;
  if (source instanceof HTMLTextAreaElement) source.select();
  else getSelection()?.selectAllChildren(source);
  // The newer clipboard API is closed to a phone that reaches brink over plain HTTP.
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
});
