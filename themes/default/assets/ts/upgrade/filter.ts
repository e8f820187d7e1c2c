// Narrows an upgrade by SIG, kind, component and words, all of which must hold.
import { element } from "../lib/dom";
import { text } from "../lib/site";
import { labelsOf, type AdvisoryItem, type Item, type Part, type Upgrade } from "./compare";
import { at, type Label } from "./data";
import { labelText } from "./note";

const facets = ["sig", "kind", "component"] as const;
type Facet = (typeof facets)[number];

/** The keys are those of the address. An empty value lets everything pass. */
export type Filter = Record<Facet | "q", string>;

export function readFilter(search: string): Filter {
  const query = new URLSearchParams(search);
  const read = (name: string): string => query.get(name) ?? "";
  return { sig: read("sig").toLowerCase(), kind: read("kind").toLowerCase(), component: read("component").toLowerCase(), q: read("q") };
}

export function isEmpty(filter: Filter): boolean {
  return Object.values(filter).every((value) => value.trim() === "");
}

const entities: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&#34;": '"', "&#39;": "'" };

interface Searchable {
  words: string;
  labels: Label[];
}

const searchables = new WeakMap<Item, Searchable>();

function searchable(item: Item): Searchable {
  let found = searchables.get(item);
  if (!found) {
    const labels = [...new Set(item.notes.flatMap((note) => labelsOf(item, note)))];
    const markup = item.notes.map((note) => at(item.file.texts, note.text)).join(" ");
    const plain = markup.replace(/<[^>]*>/g, "").replace(/&#?\w+;/g, (entity) => entities[entity] ?? entity);
    found = { labels, words: [plain, ...labels.map(labelText)].join(" ").toLowerCase() };
    searchables.set(item, found);
  }
  return found;
}

export function narrowed({ advisories, items }: Part, filter: Filter): Part {
  const words = filter.q.toLowerCase().split(/\s+/);
  const hasWords = (within: string): boolean => words.every((word) => within.includes(word));
  const passes = (item: Item): boolean => {
    const { labels, words: own } = searchable(item);
    return hasWords(own) && facets.every((facet) => !filter[facet] || labels.some(({ sort, slug }) => sort === facet && slug === filter[facet]));
  };
  // An advisory names no SIG or component, and may concern any.
  const concerns = ({ advisory }: AdvisoryItem): boolean =>
    ["", "security"].includes(filter.kind) && hasWords(`${advisory.id} ${advisory.title}`.toLowerCase());
  return isEmpty(filter) ? { advisories, items } : { advisories: advisories.filter(concerns), items: items.filter(passes) };
}

/** Each term of a facet, with the number of changes that choosing it would leave. */
function options(all: Part, facet: Facet, filter: Filter): HTMLOptionElement[] {
  const terms = (items: Item[]): Label[] => items.flatMap((item) => searchable(item).labels.filter(({ sort }) => sort === facet));
  const names = new Map(terms(all.items).map((label) => [label.slug, label.name]));
  if (filter[facet] && !names.has(filter[facet])) names.set(filter[facet], filter[facet]);
  const counts = new Map<string, number>();
  for (const { slug } of terms(narrowed(all, { ...filter, [facet]: "" }).items)) counts.set(slug, (counts.get(slug) ?? 0) + 1);
  return [...names]
    .sort(([, a], [, b]) => a.localeCompare(b))
    .map(([slug, name]) => element("option", { value: slug }, `${name} (${String(counts.get(slug) ?? 0)})`));
}

/** The controls, or nothing if there is nothing to narrow. */
export function filterForm(upgrade: Upgrade, initial: Filter, changed: (filter: Filter) => void): HTMLElement[] {
  const all: Part = { advisories: [], items: [...upgrade.lost.items, ...upgrade.gained.items, ...upgrade.unknown.items] };
  if (all.items.length === 0 && isEmpty(initial)) return [];
  const filter = { ...initial };
  const offered = facets.filter((facet) => options(all, facet, filter).length > 0);
  const selects = new Map(offered.map((name) => [name, element("select", { name, "aria-label": text(name) })]));
  const hint = text("filter_words");
  const words = element("input", { type: "search", name: "q", value: filter.q, autocomplete: "off", placeholder: hint, "aria-label": hint });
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
