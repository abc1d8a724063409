// What is typed or chosen in a form is kept until that form has been accepted.

/** @typedef {HTMLInputElement} Field It may also be a textarea or a select. */
const FIELDS = "form :is(input:not([type=hidden], [type=file], [readonly]), textarea, select)";

/** @param {ParentNode} parent */
const fieldsIn = (parent) => /** @type {Field[]} */ ([...parent.querySelectorAll(FIELDS)]);

/**
 * Forms without an id are told apart by their address and their hidden fields.
 * @param {Field} field
 */
function keyOf({ form, id, name, type, value }) {
  const hidden = [...(form?.querySelectorAll("[type=hidden]") ?? [])].map((it) => it.outerHTML);
  const owner = form?.getAttribute("id") ?? [form?.getAttribute("action"), hidden];
  const field = id && type !== "radio" ? id : [owner, name, type === "checkbox" && value];
  return JSON.stringify([location.pathname, field]);
}

/** @param {Element} changed */
export function keepDraft(changed) {
  if (!changed.matches(FIELDS)) return;
  const field = /** @type {Field} */ (changed);
  sessionStorage.setItem(
    keyOf(field),
    `${field.type === "checkbox" ? field.checked : field.value}`,
  );
}

export function restoreDrafts() {
  for (const field of fieldsIn(document)) {
    const draft = sessionStorage.getItem(keyOf(field));
    if (draft === null) continue;
    if (field.type === "checkbox") field.checked = draft === "true";
    else if (field.type === "radio") field.checked ||= draft === field.value;
    else field.value = draft;
    // What will be sent must not lie out of sight.
    if (draft && field.matches("textarea")) field.closest("details")?.setAttribute("open", "");
  }
}

/**
 * What drops this form's drafts once it is accepted, apart from any that change in the meantime.
 * @param {HTMLFormElement} form
 */
export function draftsSent(form) {
  const sent = new Map(fieldsIn(form).map((it) => [keyOf(it), sessionStorage.getItem(keyOf(it))]));
  return () => {
    for (const [key, draft] of sent) {
      if (sessionStorage.getItem(key) === draft) sessionStorage.removeItem(key);
    }
  };
}
