import { all } from "../lib/dom";
import { targetOf } from "./folds";

/** How far down the window a heading counts as the one being read. */
const readingLine = 140;

/** Marks the entry of the table of contents that the reader has scrolled to. */
export function followContents(): void {
  const list = document.querySelector<HTMLElement>(".contents");
  if (!list) return;
  const entries = all<HTMLAnchorElement>("a", list).map((link) => ({ link, target: targetOf(link.hash) }));

  const mark = (): void => {
    for (const { link, target } of entries) link.hidden = target?.offsetParent === null;
    const shown = entries.filter(({ link }) => !link.hidden);
    const atEnd = scrollY > 0 && innerHeight + scrollY >= document.documentElement.scrollHeight - 2;
    const passed = shown.filter(({ target }) => atEnd || (target?.getBoundingClientRect().top ?? Infinity) <= readingLine);
    const current = (passed.at(-1) ?? shown[0])?.link;
    if (!current || current.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current.setAttribute("aria-current", "location");
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  };

  let waiting = false;
  const markSoon = (): void => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      mark();
    });
  };
  addEventListener("scroll", markSoon, { passive: true });
  new ResizeObserver(markSoon).observe(document.body);
}
