import type { Bound, Condition } from "./query";
import { decode, type Row, type Store, type StoredRelease } from "./store";

/** What people call a kind, and the site itself does. */
const otherKindNames = new Map([
  ["fix", "bug"],
  ["bugfix", "bug"],
  ["bug-fix", "bug"],
  ["breaking", "action-required"],
  ["docs", "documentation"],
]);

/** Documents, each with the positions of some of its places. */
export type Places = Map<number, number[]>;

/** The places that pass all the filters. */
export async function passing(store: Store, filters: Condition[]): Promise<Places> {
  const [first, ...others] = await Promise.all(filters.map((filter) => placesOf(store, filter)));
  const passed: Places = new Map();
  for (const [id, positions] of first ?? []) {
    const common = positions.filter((position) => others.every((other) => other.get(id)?.includes(position)));
    if (common.length) passed.set(id, common);
  }
  return passed;
}

async function placesOf(store: Store, { facet, values, bounds }: Condition): Promise<Places> {
  const rows = bounds ? await inRange(store, bounds) : (await Promise.all(values.map((value) => withFacet(store, facet, value)))).flat();
  const places: Places = new Map();
  for (const row of rows) decode(row, (id, position) => places.get(id)?.push(position) ?? places.set(id, [position]));
  return places;
}

/** A value that nothing has may be half typed, so it stands for all that start with it. */
async function withFacet(store: Store, facet: string, value: string): Promise<Row<string>[]> {
  const rows = await store.rows("f", `${facet}:${value}`);
  return rows.length > 0 ? rows : store.rows("f", `${facet}:${(facet === "kind" && otherKindNames.get(value)) || value}`, true);
}

async function inRange(store: Store, bounds: Bound[]): Promise<Row<string>[]> {
  const isInside = (release: StoredRelease, place: number, releases: StoredRelease[]): boolean =>
    bounds.every((bound) => {
      if (bound.product && bound.product !== release[0]) return false;
      const order = compare(release, place, bound.version, releases) * (bound.upper ? -1 : 1);
      return bound.strict ? order > 0 : order >= 0;
    });
  const rows = await store.rows("r", "");
  return rows.flatMap(([key, releases, ids]) => releases.filter(isInside).map(([, , list]): Row<string> => [key, list, ids]));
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
