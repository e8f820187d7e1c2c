import { all } from "../lib/dom";

/** Opens folded parts for a link that leads into them, and for print. */
export function unfoldWhenNeeded(): void {
  addEventListener("hashchange", unfoldTarget);
  unfoldTarget();

  let opened: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    opened = all<HTMLDetailsElement>(".annals details:not([open])");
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

function unfoldTarget(): void {
  const target = targetOf(location.hash);
  const fold = target?.closest(".flow > .section")?.querySelector<HTMLDetailsElement>(":scope > details");
  if (!target || !fold || fold.open) return;
  fold.open = true;
  target.scrollIntoView();
}
