// Finds the release that a URL names, or the nearest ones.
import { at, type Index } from "./data";
import { isStable } from "./lineage";

function parts(version: string): { numbers: number[]; suffix: string } | undefined {
  const match = /^v?(\d+(?:\.\d+)*)(.*)$/.exec(version.toLowerCase());
  return match ? { numbers: at(match, 1).split(".").map(Number), suffix: at(match, 2).replace(/[-._~]/g, "") } : undefined;
}

function compareNumbers(a: number[], b: number[]): number {
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    if ((a[i] ?? 0) !== (b[i] ?? 0)) return (a[i] ?? 0) - (b[i] ?? 0);
  }
  return 0;
}

function same(a: string, b: string): boolean {
  const [x, y] = [parts(a), parts(b)];
  return x && y ? x.suffix === y.suffix && compareNumbers(x.numbers, y.numbers) === 0 : a.toLowerCase() === b.toLowerCase();
}

function bare(name: string): string {
  return name.slice(name.lastIndexOf("@") + 1).trim();
}

/** Takes a version with or without v, an alias or "latest". */
export function find(index: Index, name: string): number | undefined {
  const wanted = bare(name);
  if (same(wanted, "latest")) return index.latest;
  return [
    index.releases.findIndex(({ version }) => version === wanted),
    index.releases.findIndex(({ version }) => same(version, wanted)),
    index.releases.findIndex(({ aliases }) => aliases?.some((alias) => same(alias, wanted))),
  ].find((place) => place >= 0);
}

/** The project's own part of 1.24.10-eks-48e63af or v1.27.0-rc.1+k3s1, as in catalog/deployed.go. */
const deployed = /^(v?\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc|pre|dev)(?:[-.]?\d+)?)?)(?:[-+~_ ][\w.+~-]*)?$/i;

export interface Found {
  release: number;
  /** The key of the words that say what was assumed. */
  assumption?: "upgrade_taken_as" | "upgrade_between_releases";
}

/** As find, but for a version as a running system reports it. In a URL, its + has become a space. */
export function findDeployed(index: Index, name: string): Found | undefined {
  const exact = find(index, name) ?? find(index, name.trim().replace(" ", "+"));
  if (exact !== undefined) return { release: exact };
  const own = deployed.exec(bare(name))?.[1];
  if (own === undefined) return undefined;
  const release = find(index, own);
  if (release !== undefined) return { release, assumption: "upgrade_taken_as" };
  const [below, above] = nearest(index, own);
  return below === undefined || above === undefined ? undefined : { release: below, assumption: "upgrade_between_releases" };
}

/** The stable releases on both sides of a version, lower first; for what is no version, the latest. */
export function nearest(index: Index, name: string): number[] {
  const wanted = parts(bare(name));
  if (!wanted) return [index.latest ?? 0];
  let higher: number[] = [];
  for (const [place, { version }] of index.releases.entries()) {
    const own = parts(version);
    if (!own || (index.latest !== undefined && !isStable(index, place))) continue;
    if (compareNumbers(own.numbers, wanted.numbers) < 0) return [place, ...higher];
    higher = [place];
  }
  return higher.length > 0 ? higher : [0];
}
