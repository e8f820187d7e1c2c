import { filterField } from "../lib/controls";
import { all, element } from "../lib/dom";
import { text } from "../lib/site";

/** An index this short is read at a glance. */
const fewTerms = 30;

/** Gives a long index of authors, gates and the like a field that narrows it. */
export function offerTermFilter(): void {
  const list = document.querySelector(".annals .terms");
  if (!list || list.childElementCount <= fewTerms) return;
  const items = all("li", list);
  const input = filterField(text("filter_words"));
  const status = element("output", { class: "filter-status" });
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const item of items) item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
    const shown = items.filter((item) => !item.hidden).length;
    status.textContent = words.length > 0 ? text("filter_terms_shown", { Shown: shown, Total: items.length }) : "";
  });
  list.before(element("div", { class: "filters term-filter" }, input, status));
}
