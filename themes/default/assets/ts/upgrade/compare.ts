// What changes between two releases. It computes what Catalog.Upgrade does in Go, and touches no page.
import { at, type Advisory, type Change, type Contents, type Dependency, type Index, type Label, type Note, type Series, type SeriesFile } from "./data";
import { isStable, lineage, seriesOf, without } from "./lineage";

export interface Item {
  release: number;
  file: SeriesFile;
  change: Change;
  /** The note that the item rests on, then the change's other notes in that release. */
  notes: [Note, ...Note[]];
  backIn?: number | undefined;
}

export interface AdvisoryItem {
  release: number;
  advisory: Advisory;
  backIn?: number | undefined;
}

export interface Part {
  advisories: AdvisoryItem[];
  items: Item[];
}

export interface Upgrade {
  from: number;
  to: number;
  downgrade: boolean;
  gained: Part;
  lost: Part;
  unknown: Part;
  dependencies: Dependency[];
  passed: Series[];
  safeTarget: number | undefined;
  backported: number;
  backportedInferred: number;
}

/** Two releases, with what each contains and the other does not. */
export class Route {
  private readonly inFrom: Set<number>;
  private readonly inTo: Set<number>;
  private readonly ahead: number[];
  private readonly behind: number[];
  private readonly lineages = new Map<number, Set<number>>();
  private files = new Map<Series, SeriesFile>();

  constructor(
    private readonly index: Index,
    private readonly from: number,
    private readonly to: number,
  ) {
    this.inFrom = lineage(index, from);
    this.inTo = lineage(index, to);
    this.ahead = without(this.inTo, this.inFrom);
    this.behind = without(this.inFrom, this.inTo);
  }

  /** The series whose files compare needs. */
  involved(): Series[] {
    const releases = [...this.withOwnPrereleases(this.ahead, this.to), ...this.withOwnPrereleases(this.behind, this.from)];
    return [...new Set(releases.map((release) => seriesOf(this.index, release)))];
  }

  compare(files: Map<Series, SeriesFile>): Upgrade {
    this.files = files;
    const { from, to } = this;
    const downgrade = to > from;
    const had = (listed: number[]): number[] => listed.filter((release) => this.inFrom.has(release));
    const newer = this.items(this.ahead);
    const backported = newer.filter(({ change }) => had(change.listed).length > 0 && !hasAny(this.inTo, had(change.listed)));
    const { advisories, items } = this.missing();
    const isLost = ({ backIn }: Item | AdvisoryItem): boolean => downgrade || backIn !== undefined;
    const returns = [...advisories, ...items].flatMap(({ backIn }) => backIn ?? []);
    const passed = this.index.series.filter((series) => series.highest > Math.min(from, to) && series.lowest < Math.max(from, to));
    return {
      from,
      to,
      downgrade,
      gained: { advisories: this.advisories(this.ahead, this.inFrom), items: newer.filter(({ change }) => had(change.listed).length === 0) },
      lost: { advisories: advisories.filter(isLost), items: items.filter(isLost) },
      unknown: { advisories: advisories.filter((item) => !isLost(item)), items: items.filter((item) => !isLost(item)) },
      dependencies: this.netDependencies(),
      passed: downgrade ? passed : passed.reverse(),
      safeTarget: downgrade || returns.length === 0 ? undefined : returns.reduce((a, b) => Math.min(a, b)),
      backported: backported.length,
      backportedInferred: backported.filter(({ notes: [note] }) => note.certain && had(note.certain).length === 0).length,
    };
  }

  private file(release: number): SeriesFile {
    const file = this.files.get(seriesOf(this.index, release));
    if (!file) throw new Error("a series of the upgrade is not loaded");
    return file;
  }

  private contents(release: number): Contents {
    return at(this.file(release).releases, release - seriesOf(this.index, release).highest);
  }

  /** Each change once: in the lowest final release that lists it, or else in the highest pre-release. */
  private items(releases: number[]): Item[] {
    const shown = new Map<number, Item>();
    for (const release of releases) {
      const file = this.file(release);
      for (const note of this.contents(release).notes ?? []) {
        const other = shown.get(note.change);
        if (other?.release === release) {
          other.notes.push(note);
        } else if (!other || !at(this.index.releases, release).prerelease) {
          shown.delete(note.change); // so that it takes its new place in the order
          shown.set(note.change, { release, file, change: at(file.changes, note.change), notes: [note] });
        }
      }
    }
    return [...shown.values()];
  }

  private advisories(releases: number[], other: Set<number>): AdvisoryItem[] {
    const found = new Map<string, AdvisoryItem>();
    for (const release of releases) {
      for (const advisory of this.contents(release).advisories ?? []) {
        if (!found.has(advisory.key) && !hasAny(other, advisory.listed)) found.set(advisory.key, { release, advisory });
      }
    }
    return [...found.values()];
  }

  private missing(): Part {
    const carriers = ({ change }: Item): number[] => [...change.listed, ...(change.mentioned ?? [])];
    const items = this.items(this.behind).filter((item) => !hasAny(this.inTo, carriers(item)));
    return {
      advisories: this.advisories(this.behind, this.inTo).map((item) => ({ ...item, backIn: this.backIn(item.advisory.listed) })),
      items: items.map((item) => ({ ...item, backIn: this.backIn(carriers(item)) })),
    };
  }

  /** The first release above the target, in its series, that contains one of the carriers; a stable one if there is one. */
  private backIn(carriers: number[]): number | undefined {
    let first: number | undefined;
    for (let release = this.to - 1; release >= seriesOf(this.index, this.to).highest; release--) {
      const contained = this.lineages.get(release) ?? lineage(this.index, release);
      this.lineages.set(release, contained);
      if (!hasAny(contained, carriers)) continue;
      if (isStable(this.index, release)) return release;
      first ??= release;
    }
    return first;
  }

  /** Only the series so far tells which versions of its dependencies a pre-release has. */
  private withOwnPrereleases(releases: number[], end: number): number[] {
    if (!at(this.index.releases, end).prerelease) return releases;
    const all = new Set(releases);
    for (let release = end; release <= seriesOf(this.index, end).lowest; release++) all.add(release);
    return without(all, new Set());
  }

  private moves(releases: number[]): Map<string, Dependency> {
    const moves = new Map<string, Dependency>();
    for (const release of [...releases].reverse()) {
      for (const move of this.contents(release).dependencies ?? []) {
        moves.set(move.name, { ...move, from: (moves.get(move.name) ?? move).from ?? "", to: move.to ?? "" });
      }
    }
    return moves;
  }

  private netDependencies(): Dependency[] {
    const net = this.moves(this.withOwnPrereleases(this.ahead, this.to));
    const listsAll = (release: number): boolean => !at(this.index.releases, release).patch && this.contents(release).dependencies !== undefined;
    const silenceTells = this.to > this.from || this.ahead.some(listsAll);
    for (const [name, move] of this.moves(this.withOwnPrereleases(this.behind, this.from))) {
      const to = net.get(name)?.to ?? (silenceTells ? move.from : undefined);
      if (to !== undefined) net.set(name, { ...move, from: move.to ?? "", to });
    }
    return [...net.values()].filter((move) => move.from !== move.to).sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}

function hasAny(releases: Set<number>, wanted: number[]): boolean {
  return wanted.some((release) => releases.has(release));
}

/** The labels of a note of an item. */
export function labelsOf({ file }: Item, note: Note): Label[] {
  return (note.labels ?? []).map((place) => at(file.labels, place));
}

export interface ChangedSubject {
  label: Label;
  /** The last stage that the notes state for a gate. */
  stage: string | undefined;
}

/** The subjects of one sort that the items name, by name. */
export function changedSubjects(items: Item[], sort: string): ChangedSubject[] {
  const found = new Map<string, ChangedSubject>();
  for (const { file, notes } of items) {
    for (const note of notes) {
      for (const place of note.labels ?? []) {
        const label = at(file.labels, place);
        if (label.sort === sort) found.set(label.slug, { label, stage: found.get(label.slug)?.stage ?? note.stages?.[place] });
      }
    }
  }
  return [...found.values()].sort((a, b) => (a.label.slug < b.label.slug ? -1 : 1));
}
