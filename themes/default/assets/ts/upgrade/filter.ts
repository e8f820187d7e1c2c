// Narrows an upgrade by SIG, kind, component and words, all of which must hold.
import { text } from "../lib/site";
import type { AdvisoryItem } from "./advisories";
import type { Plan } from "./compare";
import { at, type Label } from "./data";
import { kindOfEffect, labelsOf, subjectsOf, type Entry } from "./entry";
import { labelText } from "./note";

export const facets = ["sig", "kind", "component"] as const;
export type Facet = (typeof facets)[number];

/** The keys are those of the URL. An empty value lets everything pass. */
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
  /** By facet and slug. */
  terms: Map<string, Label>;
  /** The slugs of the components that label it, as against those that it only names. */
  labelled: string[];
}

const searchables = new WeakMap<Entry, Searchable>();

/** The kinds that an entry has by what it says. */
function saidKinds({ effect, change }: Entry): Label[] {
  const slugs = [...(effect ? [kindOfEffect[effect]] : []), ...(change?.security ? ["security"] : [])];
  return slugs.map((slug) => ({ sort: "kind", slug, name: text(`kind_${slug}`), path: "" }));
}

function searchable(entry: Entry): Searchable {
  let found = searchables.get(entry);
  if (!found) {
    const { file, notes } = entry;
    const labels = notes.flatMap((note) => labelsOf(entry, note));
    const about = notes.flatMap((note) => (note.about ?? []).map((place) => at(file.labels, place)));
    const markup = notes.map((note) => at(file.texts, note.text)).join(" ");
    const plain = markup.replace(/<[^>]*>/g, "").replace(/&#?\w+;/g, (entity) => entities[entity] ?? entity);
    const names = subjectsOf(entry).flatMap(({ label, scopes }) => [label.name, ...scopes]);
    found = {
      words: [plain, ...labels.map(labelText), ...names].join(" ").toLowerCase(),
      terms: new Map([...saidKinds(entry), ...labels, ...about].map((label) => [`${label.sort} ${label.slug}`, label])),
      labelled: labels.filter(({ sort }) => sort === "component").map(({ slug }) => slug),
    };
    searchables.set(entry, found);
  }
  return found;
}

function hasWords(within: string, { q }: Filter): boolean {
  return q.toLowerCase().split(/\s+/).every((word) => within.includes(word));
}

/** A recorded stage names no SIG or component, and may concern any. */
export function passes(entry: Entry, filter: Filter): boolean {
  const { terms, words } = searchable(entry);
  const has = (facet: Facet): boolean =>
    !filter[facet] || terms.has(`${facet} ${filter[facet]}`) || (entry.record !== undefined && facet !== "kind");
  return hasWords(words, filter) && facets.every(has);
}

export function filtered(plan: Plan, filter: Filter): Plan {
  if (isEmpty(filter)) return plan;
  const entries = (all: Entry[]): Entry[] => all.filter((entry) => passes(entry, filter));
  // An advisory names no SIG or component, and may concern any.
  const concerns = ({ advisory }: AdvisoryItem): boolean =>
    ["", "security"].includes(filter.kind) && hasWords(`${advisory.id} ${advisory.title}`.toLowerCase(), filter);
  const { fixed, open, lost, unknown } = plan.advisories;
  const wantsDependencies = !filter.sig && !filter.component && ["", "dependency"].includes(filter.kind);
  return {
    touching: entries(plan.touching),
    gained: entries(plan.gained),
    lost: entries(plan.lost),
    unknown: entries(plan.unknown),
    confirmed: entries(plan.confirmed),
    bypassed: entries(plan.bypassed),
    advisories: {
      fixed: fixed.filter(concerns),
      open: open.filter(concerns),
      lost: lost.filter(concerns),
      unknown: unknown.filter(concerns),
    },
    dependencies: plan.dependencies.filter(({ name }) => wantsDependencies && hasWords(name.toLowerCase(), filter)),
  };
}

export function entriesOf({ touching, gained, lost, unknown, bypassed }: Plan): Entry[] {
  return [...touching, ...gained, ...lost, ...unknown, ...bypassed];
}

/** The slugs of the components that label an entry. */
export function labellingComponents(entry: Entry): string[] {
  return searchable(entry).labelled;
}

export function termsOf(entries: Entry[], facet: Facet): Label[] {
  return entries.flatMap((entry) => [...searchable(entry).terms.values()].filter(({ sort }) => sort === facet));
}

/** The filters in words, as in "SIG Node, Component kubelet", for a printed plan has no controls. */
export function describeFilter(plan: Plan, filter: Filter): string {
  const name = (facet: Facet): string =>
    termsOf(entriesOf(plan), facet).find(({ slug }) => slug === filter[facet])?.name ?? filter[facet];
  const words = filter.q.trim() ? [text("upgrade_filter_words", { Words: filter.q.trim() })] : [];
  return [...facets.filter((facet) => filter[facet]).map((facet) => `${text(facet)} ${name(facet)}`), ...words].join(", ");
}
