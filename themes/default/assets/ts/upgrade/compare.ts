// What changes between two releases. It computes what Catalog.Upgrade and plan.New do in Go, and touches no page.
import { judgeAdvisories, type Advisories } from "./advisories";
import { at, type Change, type Contents, type Dependency, type Index, type Series, type SeriesFile } from "./data";
import { netDependencies } from "./dependencies";
import { dueEntry, holds, recordEntry, subjectsOf, weight, type Entry } from "./entry";
import { firstAbove, lineage, seriesOf, without } from "./lineage";

/** The lists of an upgrade, whole or narrowed. */
export interface Plan {
  /** The gained entries that touch what the reader uses. gained does not repeat them. */
  touching: Entry[];
  gained: Entry[];
  lost: Entry[];
  unknown: Entry[];
  /** Security fixes that only later patches of the series on the way list. */
  bypassed: Entry[];
  /** What the start has from its branch, and git shows the target to have as well. */
  confirmed: Entry[];
  advisories: Advisories;
  dependencies: Dependency[];
}

export interface Upgrade extends Plan {
  from: number;
  to: number;
  downgrade: boolean;
  /** How many releases only one of the two contains, and those on the way whose notes cannot be checked. */
  releases: number;
  gaps: number[];
  passed: Series[];
  safeTarget: number | undefined;
  backported: number;
  backportedInferred: number;
}

type ChangeEntry = Entry & { change: Change };

const groups = ["action", "security", "removal", "api", "other"];

/** By group, then with removals before deprecations, then highest release first. */
function compareGained(a: Entry, b: Entry): number {
  const byEffect = a.group === "removal" ? weight(b) - weight(a) : 0;
  return groups.indexOf(a.group) - groups.indexOf(b.group) || byEffect || a.release - b.release;
}

/** Two releases, with what each contains and the other does not. */
export class Route {
  /** The releases that only the target contains, that only the start does, and those of the branches on the way. */
  private readonly ahead: number[];
  private readonly behind: number[];
  private readonly aside: number[] = [];
  private readonly lineages = new Map<number, Set<number>>();
  private files = new Map<Series, SeriesFile>();

  constructor(
    private readonly index: Index,
    private readonly from: number,
    private readonly to: number,
  ) {
    const [inFrom, inTo] = [this.lineage(from), this.lineage(to)];
    this.ahead = without(inTo, inFrom);
    this.behind = without(inFrom, inTo);
    for (let release = seriesOf(index, to).lowest + 1; release < from; release++) {
      if (!inFrom.has(release) && !inTo.has(release)) this.aside.push(release);
    }
  }

  /** The series whose files compare needs. */
  involved(): Series[] {
    const ends = [this.from, this.to].filter((end) => at(this.index.releases, end).prerelease);
    return [...new Set([...this.ahead, ...this.behind, ...this.aside, ...ends].map((release) => seriesOf(this.index, release)))];
  }

  compare(files: Map<Series, SeriesFile>): Upgrade {
    this.files = files;
    const { index, from, to } = this;
    const downgrade = to > from;
    const had = (listed: number[]): number[] => listed.filter((release) => this.lineage(from).has(release));
    const newer = this.entries(this.ahead);
    const isProven = (entry: Entry): boolean => this.provenIn(from, entry) !== undefined;
    const isHad = (entry: ChangeEntry): boolean => had(entry.change.listed).length > 0 || isProven(entry);
    const backported = newer.filter((entry) => isHad(entry) && !this.has(to, had(entry.change.listed)));
    const unproven = backported.filter((entry) => !isProven(entry));
    const missing = this.missing();
    const advisories = judgeAdvisories(index, from, to);
    const returns = [...advisories.lost, ...missing].flatMap(({ backIn }) => backIn ?? []);
    const passed = index.series.filter((series) => series.highest > Math.min(from, to) && series.lowest < Math.max(from, to));
    const contents = (release: number): Contents => this.contents(release);
    return {
      from,
      to,
      downgrade,
      releases: this.ahead.length + this.behind.length,
      gaps: this.ahead.filter((release) => at(index.releases, release).gap),
      touching: [],
      gained: this.withRecords(newer.filter((entry) => !isHad(entry))),
      lost: missing.filter(({ backIn }) => downgrade || backIn !== undefined),
      unknown: missing.filter(({ backIn }) => !downgrade && backIn === undefined),
      bypassed: this.bypassed(),
      confirmed: this.confirmed(),
      advisories,
      dependencies: netDependencies(index, { release: from, only: this.behind }, { release: to, only: this.ahead }, contents),
      passed: downgrade ? passed : passed.reverse(),
      safeTarget: downgrade || returns.length === 0 ? undefined : returns.reduce((a, b) => Math.min(a, b)),
      backported: backported.length,
      backportedInferred: unproven.filter(({ notes: [note] }) => note?.certain && had(note.certain).length === 0).length,
    };
  }

  private lineage(release: number): Set<number> {
    const known = this.lineages.get(release) ?? lineage(this.index, release);
    this.lineages.set(release, known);
    return known;
  }

  private has(release: number, carriers: number[]): boolean {
    return carriers.some((carrier) => this.lineage(release).has(carrier));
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
  private entries(releases: number[]): ChangeEntry[] {
    const shown = new Map<string, ChangeEntry>();
    for (const release of releases) {
      const file = this.file(release);
      for (const note of this.contents(release).notes ?? []) {
        const key = note.change ?? note.id;
        const other = shown.get(key);
        if (other?.release === release) {
          other.notes.push(note);
        } else if (!other || !at(this.index.releases, release).prerelease) {
          const change = this.index.changes[key] ?? file.changes[key];
          if (!change) throw new Error(`the upgrade data lacks the change ${key}`);
          const { group, effect } = change;
          shown.delete(key); // so that it takes its new place in the order
          shown.set(key, { id: note.id, release, file, change, group, effect, notes: [note], ...this.revert(change, this.to) });
        }
      }
    }
    return [...shown.values()];
  }

  /** The revert that matters most to a release: one that it contains, else one of its series, else the highest. */
  private revert({ reverts = [] }: Change, end: number): Pick<Entry, "revert" | "undone"> {
    const contained = reverts.find(({ release }) => this.has(end, [release]));
    const later = reverts.find(({ release }) => seriesOf(this.index, release) === seriesOf(this.index, end));
    return { revert: contained ?? later ?? reverts.at(-1), undone: contained !== undefined };
  }

  /** Adds the recorded stages on the way that no note states, and puts all in order. */
  private withRecords(changes: Entry[]): Entry[] {
    const { index, from, to } = this;
    const target = seriesOf(index, to);
    // A pre-release counts as the release that it leads to, since a record does not say which of them has a stage.
    const highest = at(index.releases, to).prerelease && target !== seriesOf(index, from) ? target.highest : to;
    const key = (entry: Entry, path: string, stage = ""): string => `${seriesOf(index, entry.release).name} ${path} ${stage}`;
    const stated = new Set(changes.flatMap((entry) => subjectsOf(entry).map(({ label, stage }) => key(entry, label.path, stage))));
    const isUnstated = (entry: Entry): boolean =>
      subjectsOf(entry).some(({ label, stage, scopes }) => scopes.length > 0 || !stated.has(key(entry, label.path, stage)));
    const [records, due]: [Entry[], Entry[]] = [[], []];
    for (let release = highest; release < from; release++) {
      records.push(...(this.contents(release).records ?? []).map((record) => recordEntry(record, release, this.file(release))));
      due.push(...(this.contents(release).due ?? []).map((removal) => dueEntry(removal, release, this.file(release))));
    }
    return [...records.filter(isUnstated), ...due, ...changes].sort(compareGained);
  }

  /** What the start has and the target does not. What the start has itself reverted is not missing. */
  private missing(): Entry[] {
    const carriers = ({ change }: ChangeEntry): number[] => [...change.listed, ...(change.mentioned ?? [])];
    return this.entries(this.behind)
      .filter((entry) => !this.carries(this.to, entry, carriers(entry)) && holds({ ...entry, ...this.revert(entry.change, this.from) }))
      .map((entry) => this.withReturn(entry, carriers(entry)));
  }

  private bypassed(): Entry[] {
    return this.entries(this.aside).flatMap((entry) => {
      const fixes = entry.change.sameFixes;
      return !fixes || this.carries(this.from, entry, fixes) || this.carries(this.to, entry, fixes) ? [] : this.withReturn(entry, fixes);
    });
  }

  private confirmed(): Entry[] {
    return this.entries(this.behind)
      .map((entry) => ({ ...entry, commit: this.provenIn(this.to, entry) }))
      .filter(({ commit }) => commit !== undefined);
  }

  /** Adds the release of the target's series that brings the entry back, if there is one. */
  private withReturn(entry: Entry, carriers: number[]): Entry {
    const backIn = firstAbove(this.index, this.to, (release) => this.carries(release, entry, carriers));
    return { ...entry, backIn, commit: backIn === undefined ? undefined : this.provenIn(backIn, entry) };
  }

  private carries(release: number, entry: Entry, carriers: number[]): boolean {
    return this.has(release, carriers) || this.provenIn(release, entry) !== undefined;
  }

  /** The commit by which git shows a release to have an entry. */
  private provenIn(release: number, { notes: [note] }: Entry): string | undefined {
    const series = seriesOf(this.index, release);
    return note?.proofs?.find((proof) => release <= proof.release && proof.release <= series.lowest)?.commit;
  }
}

/** The number of gained, lost and unknown things. */
export function totals({ touching, gained, lost, unknown, bypassed, advisories }: Plan): Record<"Gained" | "Lost" | "Unknown", number> {
  return {
    Gained: touching.length + gained.length + advisories.fixed.length,
    Lost: lost.length + advisories.lost.length,
    Unknown: unknown.length + bypassed.length + advisories.unknown.length,
  };
}

export function size(plan: Plan): number {
  return Object.values(totals(plan)).reduce((sum, count) => sum + count);
}
