// Files dropped on the page. A form with a progress bar sends them at once, and shows how far it is.
import { enter } from "./history.js";
import { beginAnew, show } from "./page.js";
import { complain, pageIn, Refusal } from "./requests.js";

const chooser = () => /** @type {HTMLInputElement} */ (document.querySelector(".drop input"));

/** @param {DragEvent} event */
const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

/** @param {HTMLInputElement} input */
async function take(input) {
  const files = [...(input.files ?? [])];
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  const { mostBytes, mostFiles, tooMuch } = input.dataset;
  const bar = input.form?.querySelector("progress");
  try {
    if (bytes > Number(mostBytes) || files.length > Number(mostFiles)) throw new Refusal(tooMuch);
    if (input.form && bar && files.length) await send(input.form, bar);
  } catch (error) {
    input.value = "";
    complain(error, input);
  }
}

/**
 * Unlike fetch, XMLHttpRequest tells how much has been sent.
 * @param {HTMLFormElement} form
 * @param {HTMLProgressElement} bar
 */
async function send(form, bar) {
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => {
    bar.value = loaded / total;
  };
  // Without a value, it shows that the files are being read.
  request.upload.onload = () => bar.removeAttribute("value");
  request.open("POST", form.action);
  request.setRequestHeader("X-Brink", "1");
  form.ariaBusy = "true";
  try {
    await new Promise((resolve, reject) => {
      Object.assign(request, { onload: resolve, onerror: reject }).send(new FormData(form));
    });
  } finally {
    form.ariaBusy = null;
  }
  const page = pageIn(request.responseText, request.status === 200);
  beginAnew();
  enter(form.action, "saved");
  show(page);
}

document.addEventListener("change", ({ target }) => target === chooser() && take(chooser()));

document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});

document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));

document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  // Two accounts may be dropped one after the other.
  const all = new DataTransfer();
  for (const file of [...(chooser().files ?? []), ...(event.dataTransfer?.files ?? [])]) {
    all.items.add(file);
  }
  chooser().files = all.files;
  take(chooser());
});
