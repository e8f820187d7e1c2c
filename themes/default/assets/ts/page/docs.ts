import { whenLeft } from "../lib/controls";
import { all } from "../lib/dom";
import { targetOf } from "./folds";
import { keepSection } from "./section";

/** Adds to a hand-written page what its markup cannot do alone. */
export function startDocs(): void {
  closeSwitcherWhenLeft();
  all<HTMLAnchorElement>(".doc-versions a:not(:has(small)), .doc .banner a").forEach(keepSection);
  showCurrentInSidebar();
  addEventListener("hashchange", showTabOfTarget);
  showTabOfTarget();
}

function closeSwitcherWhenLeft(): void {
  const switcher = document.querySelector<HTMLDetailsElement>(".doc-versions");
  if (!switcher) return;
  whenLeft([switcher], () => {
    switcher.open = false;
  });
  switcher.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    switcher.open = false;
    switcher.querySelector("summary")?.focus();
  });
}

function showCurrentInSidebar(): void {
  const sidebar = document.querySelector<HTMLElement>(".sidebar");
  const current = sidebar?.querySelector<HTMLElement>("[aria-current=page]");
  if (!sidebar || !current) return;
  const center = (): void => {
    sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 2;
  };
  center();
  sidebar.addEventListener("toggle", center);
}

function showTabOfTarget(): void {
  const target = targetOf(location.hash);
  for (let tab = target?.closest(".tab"); tab; tab = tab.parentElement?.closest(".tab")) {
    const label = tab.previousElementSibling;
    if (label instanceof HTMLLabelElement && label.control instanceof HTMLInputElement) label.control.checked = true;
    target?.scrollIntoView();
  }
}
