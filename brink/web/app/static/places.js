// A screen whose state is its address has data-resume="ADDRESS ...". From any other screen, a link
// to one of those addresses then leads back to where this one was left.

const KEY = "resume ";

export function resumeLinks() {
  const own = document.querySelector("[data-resume]")?.getAttribute("data-resume")?.split(" ");
  for (const address of own ?? []) {
    sessionStorage.setItem(KEY + address, location.pathname + location.search);
  }
  for (const link of document.querySelectorAll("a")) {
    const left = sessionStorage.getItem(KEY + link.getAttribute("href"));
    // Within its own screen, such a link is the way to start afresh.
    if (!left || (link.pathname === location.pathname && !link.hidden)) continue;
    link.href = left;
    link.hidden = false;
  }
}
