import { at, type Index, type Series } from "./data";

export function seriesOf(index: Index, release: number): Series {
  return at(index.series, at(index.releases, release).series);
}

/** A release and all that it contains. */
export function lineage(index: Index, release: number): Set<number> {
  const found = new Set<number>();
  const waiting = [release];
  for (let top = waiting.pop(); top !== undefined; top = waiting.pop()) {
    if (found.has(top)) continue;
    for (let lower = top; lower <= seriesOf(index, top).lowest; lower++) found.add(lower);
    waiting.push(...(at(index.releases, top).bases ?? []));
  }
  return found;
}

/** The releases of a that are not in b, highest first. */
export function without(a: Set<number>, b: Set<number>): number[] {
  return [...a].filter((release) => !b.has(release)).sort((x, y) => x - y);
}

export function isStable(index: Index, release: number): boolean {
  const { prerelease, yanked, upcoming } = at(index.releases, release);
  return !prerelease && !yanked && !upcoming && seriesOf(index, release).name !== "";
}

/** The first release above the given one, in its series, that has something; a stable one if there is one. */
export function firstAbove(index: Index, start: number, has: (release: number) => boolean): number | undefined {
  let first: number | undefined;
  for (let release = start - 1; release >= seriesOf(index, start).highest; release--) {
    if (!has(release)) continue;
    if (isStable(index, release)) return release;
    first ??= release;
  }
  return first;
}
