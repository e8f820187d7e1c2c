import { element } from "../lib/dom";

function takesTyping(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("input, select, textarea"));
}

function field(selector: string): HTMLInputElement | null {
  return document.querySelector(selector);
}

/** Makes "/" go to the search, unless the reader is typing. */
export function bindSearchKey(): void {
  const inHeader = field("#search-input");
  inHeader?.setAttribute("aria-keyshortcuts", "/");
  inHeader?.after(element("kbd", { class: "search-key", "aria-hidden": "true" }, "/"));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey || takesTyping(event.target)) return;
    const box = field("#search-page input") ?? inHeader;
    if (!box) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}
