// Asking the server, and showing what it refuses.

const UNREACHABLE = "brink does not answer. Is it still running? Nothing is lost; try again.";

export class Refusal extends Error {}

/**
 * The page that comes back, or the address to go on to.
 * @param {string} address
 * @param {RequestInit} options
 */
export async function ask(address, options) {
  const reply = await fetch(address, { ...options, headers: { "X-Brink": "1" } });
  return { page: pageIn(await reply.text(), reply.ok), next: reply.headers.get("Location") };
}

/**
 * @param {string} text
 * @param {boolean} isOk
 */
export function pageIn(text, isOk) {
  const page = new DOMParser().parseFromString(text, "text/html");
  const problem = page.getElementById("problem") ?? (isOk ? null : page.body);
  if (problem) throw new Refusal(problem.textContent);
  return page;
}

/**
 * Say what went wrong, next to what was tapped. A request that a newer tap replaced is no fault.
 * @param {unknown} error
 * @param {Element | null} origin
 */
export function complain(error, origin) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const problem = document.createElement("p");
  problem.id = "problem";
  problem.role = "alert";
  problem.textContent = error instanceof Refusal ? error.message : UNREACHABLE;
  document.getElementById("problem")?.remove();
  const place = origin?.isConnected ? origin.closest("form, section, [data-load], main") : null;
  (place ?? document.querySelector("main"))?.prepend(problem);
  for (const control of document.querySelectorAll(".pressed")) control.classList.remove("pressed");
  problem.scrollIntoView({ block: "nearest" });
}
