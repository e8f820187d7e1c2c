// The net changes of dependencies, as catalog/netdependencies.go computes them.
import { at, type Contents, type Dependency, type Index } from "./data";
import { seriesOf } from "./lineage";

/** One end of an upgrade, with the releases that only it contains, highest first. */
export interface End {
  release: number;
  only: number[];
}

/** Only the series so far tells which versions of its dependencies a pre-release has. */
function withOwnPrereleases(index: Index, { release, only }: End): number[] {
  if (!at(index.releases, release).prerelease) return only;
  const all = new Set(only);
  for (let lower = release; lower <= seriesOf(index, release).lowest; lower++) all.add(lower);
  return [...all].sort((a, b) => a - b);
}

export function netDependencies(index: Index, from: End, to: End, contents: (release: number) => Contents): Dependency[] {
  const moves = (end: End): Map<string, Dependency> => {
    const found = new Map<string, Dependency>();
    for (const release of [...withOwnPrereleases(index, end)].reverse()) {
      for (const move of contents(release).dependencies ?? []) {
        found.set(move.name, { ...move, from: (found.get(move.name) ?? move).from ?? "", to: move.to ?? "" });
      }
    }
    return found;
  };
  const listsAll = (release: number): boolean => !at(index.releases, release).patch && contents(release).dependencies !== undefined;
  const silenceTells = to.release > from.release || to.only.some(listsAll);
  const net = moves(to);
  for (const [name, move] of moves(from)) {
    const reached = net.get(name)?.to ?? (silenceTells ? move.from : undefined);
    if (reached !== undefined) net.set(name, { ...move, from: move.to ?? "", to: reached });
  }
  return [...net.values()].filter((move) => move.from !== move.to).sort((a, b) => (a.name < b.name ? -1 : 1));
}
