// The browser's history. Each tap that changes the address has an entry, so Back takes it back.
// An entry knows its `depth` in taps, and how many `saves` came before it. One from before a save
// was made for a game that has moved on, so Back passes over it.

let { depth = 0, saves = 0 } = history.state ?? {};

/** @typedef {"push" | "replace" | "saved"} Entry */

/**
 * @param {string} address
 * @param {Entry} entry
 */
export function enter(address, entry) {
  const isNew = entry === "push" && new URL(address, location.href).href !== location.href;
  if (entry === "saved") [depth, saves] = [0, saves + 1];
  // Or else Back would move the page under the finger before the earlier page has come.
  if (isNew) history.scrollRestoration = "manual";
  if (isNew) history.pushState({ depth: ++depth, saves }, "", address);
  else history.replaceState({ depth, saves }, "", address);
}

export const canGoBack = () => depth > 0;

/** After Back or Forward: whether the entry that was reached is one to show. */
export function arrive() {
  if ((history.state?.saves ?? 0) < saves) {
    history.back();
    return false;
  }
  ({ depth = 0, saves = 0 } = history.state ?? {});
  return true;
}
