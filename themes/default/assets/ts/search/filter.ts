import type { Bound, Query } from "./query";
import { decode, type Store, type StoredRelease } from "./store";

/** What people call a kind, and the site itself does. */
const otherKindNames = new Map([["fix", "bug"], ["bugfix", "bug"], ["bug-fix", "bug"], ["breaking", "action-required"], ["docs", "documentation"]]);

/** For each filter of a query, the documents that pass it. */
export function filterSets(store: Store, query: Query): Promise<Set<number>[]> {
  const sets = [...query.filters].map(([facet, values]) => withFacet(store, facet, values));
  if (query.bounds.length > 0) sets.push(inRange(store, query.bounds));
  return Promise.all(sets);
}

/** A value that nothing has may be half typed, so it stands for all that start with it. */
async function withFacet(store: Store, facet: string, values: string[]): Promise<Set<number>> {
  const passing = new Set<number>();
  for (const value of values) {
    let rows = await store.rows("f", `${facet}:${value}`);
    if (rows.length === 0) rows = await store.rows("f", `${facet}:${(facet === "kind" && otherKindNames.get(value)) || value}`, true);
    for (const [, list] of rows) decode(list, false, (id) => passing.add(id));
  }
  return passing;
}

async function inRange(store: Store, bounds: Bound[]): Promise<Set<number>> {
  const releases = (await store.rows("r", ""))[0]?.[1] ?? [];
  const passing = new Set<number>();
  releases.forEach((release, place) => {
    const inside = bounds.every((bound) => {
      if (bound.product && bound.product !== release[0]) return false;
      const order = compare(release, place, bound.version, releases) * (bound.upper ? -1 : 1);
      return bound.strict ? order > 0 : order >= 0;
    });
    if (inside) decode(release[2], false, (id) => passing.add(id));
  });
  return passing;
}

function numbers(version: string): number[] {
  return (/^\d{4}-\d\d(-\d\d)?|^[\d.]*\d/.exec(version)?.[0] ?? "Infinity").split(/[-.]/).map(Number);
}

/**
 * Is positive if a release is above a version. A series is equal to all its releases. Among equal numbers the place in
 * the list decides, since the generator has ordered the pre-releases.
 */
function compare([product, version]: StoredRelease, place: number, bound: string, releases: StoredRelease[]): number {
  const own = numbers(version);
  const other = numbers(bound);
  const difference = other.map((number, i) => (own[i] ?? 0) - number).find(Boolean);
  if (difference) return difference;
  if (other.length < own.length) return 0;
  const named = releases.findIndex((release) => release[0] === product && release[1] === bound);
  return named < 0 ? 0 : named - place;
}
