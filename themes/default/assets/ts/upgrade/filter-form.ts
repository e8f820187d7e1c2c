// The controls of the filters.
import { filterField } from "../lib/controls";
import { element } from "../lib/dom";
import { text } from "../lib/site";
import type { Plan } from "./compare";
import type { Entry } from "./entry";
import { entriesOf, facets, isEmpty, labellingComponents, passes, readFilter, termsOf, type Facet, type Filter } from "./filter";

/** Each term of a facet, with the number of changes that choosing it would leave. */
function options(all: Entry[], facet: Facet, filter: Filter): HTMLOptionElement[] {
  // Any word that once labelled a note is a component, so only those that label one of this upgrade are offered.
  const labelled = new Set(all.flatMap(labellingComponents));
  const offered = termsOf(all, facet).filter(({ slug }) => facet !== "component" || labelled.has(slug) || slug === filter[facet]);
  const names = new Map(offered.map((label) => [label.slug, label.name]));
  if (filter[facet] && !names.has(filter[facet])) names.set(filter[facet], filter[facet]);
  const others = all.filter((entry) => passes(entry, { ...filter, [facet]: "" }));
  const ofAny = facet === "kind" ? 0 : others.filter(({ record }) => record).length;
  const counts = new Map<string, number>();
  for (const { slug } of termsOf(others, facet)) counts.set(slug, (counts.get(slug) ?? 0) + 1);
  return [...names]
    .sort(([, a], [, b]) => a.localeCompare(b))
    .map(([slug, name]) => element("option", { value: slug }, `${name} (${(counts.get(slug) ?? 0) + ofAny})`));
}

/** The controls, or nothing if there is nothing to narrow. */
export function filterForm(plan: Plan, initial: Filter, changed: (filter: Filter) => void): HTMLElement[] {
  const all = entriesOf(plan);
  if (all.length === 0 && isEmpty(initial)) return [];
  const filter = { ...initial };
  const offered = facets.filter((facet) => options(all, facet, filter).length > 0);
  const selects = new Map(offered.map((name) => [name, element("select", { name, "aria-label": text(name) })]));
  const words = filterField(text("filter_words"), { name: "q", value: filter.q });
  const clear = element("button", { type: "button" }, text("clear_filters"));
  const refresh = (): void => {
    for (const [facet, select] of selects) {
      select.replaceChildren(element("option", { value: "" }, text(`any_${facet}`)), ...options(all, facet, filter));
      select.value = filter[facet];
    }
    clear.hidden = isEmpty(filter);
  };
  const set = (values: Partial<Filter>): void => {
    Object.assign(filter, values);
    refresh();
    changed(filter);
  };
  for (const [facet, select] of selects) {
    select.addEventListener("change", () => {
      set({ [facet]: select.value });
    });
  }
  words.addEventListener("input", () => {
    set({ q: words.value });
  });
  clear.addEventListener("click", () => {
    words.value = "";
    words.focus();
    set(readFilter(""));
  });
  refresh();
  return [element("div", { class: "filters", role: "group", "aria-label": text("filters") }, words, ...selects.values(), clear)];
}
