// What several parts of the pages do alike.
import { element } from "./dom";

/** A field to narrow a list by. Its hint is also its label. */
export function filterField(hint: string, attributes: Record<string, string> = {}): HTMLInputElement {
  return element("input", { type: "search", placeholder: hint, "aria-label": hint, autocomplete: "off", ...attributes });
}

/** The number beside a heading. */
export function count(value: number): HTMLElement {
  return element("span", { class: "count" }, String(value));
}

/** Whether a click on a link asks for another tab or window. */
export function opensElsewhere(event: MouseEvent): boolean {
  return event.ctrlKey || event.metaKey || event.shiftKey;
}

/** Calls close when the pointer or the focus goes to anything outside the parts. */
export function whenLeft(parts: Element[], close: () => void): void {
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!parts.some((part) => part.contains(event.target as Node))) close();
    });
  }
}

/** Lets the up and down arrows move the focus along the stops. */
export function focusByArrow(event: KeyboardEvent, stops: HTMLElement[]): void {
  if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
  event.preventDefault();
  stops[stops.indexOf(event.target as HTMLElement) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
}
