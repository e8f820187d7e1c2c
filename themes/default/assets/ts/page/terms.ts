import { filterField } from "../lib/controls";
import { all, element } from "../lib/dom";
import { text } from "../lib/site";

/** An index this short is read at a glance. */
const fewTerms = 30;

/** Gives a long index of authors, gates and the like a field that narrows it. */
export function offerTermFilter(): void {
  const items = all(".annals .index ul.terms > li");
  if (items.length <= fewTerms) return;
  const input = filterField(text("filter_words"));
  const status = element("output", { class: "filter-status" });
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const item of items) item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
    for (const row of all(".index > .row")) row.hidden = !row.querySelector("li:not([hidden])");
    for (const shortcut of all(".index > :is(.top, .letters)")) shortcut.hidden = words.length > 0;
    const shown = items.filter((item) => !item.hidden).length;
    status.textContent = words.length > 0 ? text("filter_terms_shown", { Shown: shown, Total: items.length }) : "";
  });
  document.querySelector(".index > .facts")?.after(element("div", { class: "filters term-filter" }, input, status));
}
