import { all } from "../lib/dom";

/** Opens folded parts for a link that leads into them, and for print. */
export function unfoldWhenNeeded(): void {
  addEventListener("hashchange", unfoldTarget);
  unfoldTarget();

  let opened: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    opened = all<HTMLDetailsElement>(".annals .flow details:not([open]), .annals .prereleases:not([open])");
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
  });
}

/** The element that a fragment such as "#id" names. */
export function targetOf(hash: string): HTMLElement | null {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // the fragment is not valid UTF-8
  }
}

/** Opens every fold around an element. Returns whether one was shut. */
export function unfoldAround(element: Element): boolean {
  const fold = element.closest<HTMLDetailsElement>("details:not([open])");
  if (!fold) return false;
  fold.open = true;
  unfoldAround(fold);
  return true;
}

/** Opens the folds around a link's target, and its own if it is a section. Returns whether one was shut. */
export function unfold(target: Element): boolean {
  // The anchors of a folded section lie just outside its fold.
  const own = target.matches(".section, .section > span") ? target.closest(".section")?.querySelector(":scope > details") : null;
  return unfoldAround(own ?? target);
}

function unfoldTarget(): void {
  const target = targetOf(location.hash);
  if (target && unfold(target)) target.scrollIntoView();
}
