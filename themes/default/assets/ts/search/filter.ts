import type { Bound, Condition } from "./query";
import { decode, type Store, type StoredRelease } from "./store";

/** What people call a kind, and the site itself does. */
const otherKindNames = new Map([
  ["fix", "bug"],
  ["bugfix", "bug"],
  ["bug-fix", "bug"],
  ["breaking", "action-required"],
  ["docs", "documentation"],
]);

/** The documents that pass all the filters, each with the positions of the places where it does. */
export async function passing(store: Store, filters: Condition[]): Promise<Map<number, number[]>> {
  const sets = await Promise.all(filters.map((filter) => placesOf(store, filter)));
  const { mostPlaces } = store.manifest;
  const documents = new Map<number, number[]>();
  for (const place of sets[0] ?? []) {
    const id = Math.floor(place / mostPlaces);
    if (sets.every((set) => set.has(place))) documents.set(id, [...(documents.get(id) ?? []), place % mostPlaces]);
  }
  return documents;
}

async function placesOf(store: Store, { facet, values, bounds }: Condition): Promise<Set<number>> {
  const lists = bounds ? await inRange(store, bounds) : await Promise.all(values.map((value) => withFacet(store, facet, value)));
  const places = new Set<number>();
  for (const list of lists.flat()) decode(list, false, (place) => places.add(place));
  return places;
}

/** A value that nothing has may be half typed, so it stands for all that start with it. */
async function withFacet(store: Store, facet: string, value: string): Promise<string[]> {
  let rows = await store.rows("f", `${facet}:${value}`);
  if (rows.length === 0) rows = await store.rows("f", `${facet}:${(facet === "kind" && otherKindNames.get(value)) || value}`, true);
  return rows.map(([, list]) => list);
}

async function inRange(store: Store, bounds: Bound[]): Promise<string[]> {
  const releases = (await store.rows("r", ""))[0]?.[1] ?? [];
  const isInside = (release: StoredRelease, place: number): boolean =>
    bounds.every((bound) => {
      if (bound.product && bound.product !== release[0]) return false;
      const order = compare(release, place, bound.version, releases) * (bound.upper ? -1 : 1);
      return bound.strict ? order > 0 : order >= 0;
    });
  return releases.filter(isInside).map(([, , list]) => list);
}

/** The numbers that a version or a date starts with. The unreleased notes have none, and are above all. */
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
