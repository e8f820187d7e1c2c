// The files that generator/internal/render/upgradedata writes. A release is named by its place in Index.releases,
// which is highest first, so a lower number is a higher version.

export interface Index {
  releases: Release[];
  series: Series[];
  latest?: number;
  /** The sorts of subject, in the order in which they are shown. Only a user's sort has a title. */
  sorts: { slug: string; title?: string }[];
  advisories: Advisory[];
  hasAdvisories?: boolean;
  /** The files of the recorded stages. */
  records?: string[];
  /** The changes that very many releases list. Each other one is in the files of its series. */
  changes: Partial<Record<string, Change>>;
}

export interface Release {
  version: string;
  path: string;
  series: number;
  aliases?: string[];
  /** The releases of other series that it contains, with all that those contain. */
  bases?: number[];
  prerelease?: boolean;
  patch?: boolean;
  yanked?: boolean;
  upcoming?: boolean;
  /** Why its notes cannot be checked. */
  gap?: string;
  endOfLife?: string;
  support?: string;
}

export interface Series {
  /** Empty for the unreleased notes. */
  name: string;
  path: string;
  file: string;
  /** The notes as the site's own note.html prints them, by their ids. It exists only if the site has one. */
  ownNotes: string;
  highest: number;
  lowest: number;
}

export interface SeriesFile {
  /** As stored, the file refers to releases by their positions in this list. load.ts converts them. */
  versions: string[];
  /** Highest first. */
  releases: Contents[];
  changes: Record<string, Change>;
  /** Safe markup, each text once. */
  texts: string[];
  labels: Label[];
  /** Added from Series.ownNotes. */
  markup?: Record<string, string>;
}

export interface Contents {
  notes?: Note[];
  records?: RecordedStage[];
  due?: Due[];
  dependencies?: Dependency[];
}

export interface Note {
  id: string;
  /** The id of the lowest note of its change, unless it is that note. */
  change?: string;
  /** Places in SeriesFile.texts and SeriesFile.labels. */
  text: number;
  labels?: number[];
  /** The components that it is labelled with or names, as places in SeriesFile.labels. */
  about?: number[];
  subjects?: Naming[];
  terms?: Term[];
  /** It removes something that no search can find. */
  nameless?: boolean;
  /** It is in a pre-release whose changes the final release repeats, though not this one. */
  unconfirmed?: boolean;
  /** Where the change rests on text: the releases that list it for certain. */
  certain?: number[];
  /** For each other series that git shows to have it: the first release that does, and the commit. */
  proofs?: { release: number; commit: string }[];
}

/** A subject, by its place in SeriesFile.labels, with the stage that is stated for it. */
export interface Naming {
  label: number;
  stage?: string;
  /** The programs of a flag, or the kinds of an API version, that are spoken of. */
  scopes?: string[];
}

/** A stage that a record has. */
export interface RecordedStage {
  id: string;
  subject: Naming;
  file: string;
  default?: string;
  locked?: boolean;
  replacement?: string;
}

/** What to look for in a reader's files. */
export interface Search {
  symbols: Name[];
  /** The gates whose names also mean something else. */
  ambiguous?: string[];
  programs: Programs;
}

/** As symbol.Symbol in Go. */
export interface Name {
  name: string;
  form: string;
  word: string;
  owner?: string;
}

/** As uses.Programs in Go. */
export interface Programs {
  known?: string[];
  project?: string[];
  complete?: boolean;
}

/** A name that a note is checked by, as plan.Term in Go. */
export interface Term {
  name: string;
  role?: "mentioned" | "affected" | "taken";
  stage?: string;
  scopes?: string[];
  restored?: boolean;
}

/** A removal that the note of an earlier release has announced. version and path are those of that release. */
export interface Due {
  id: string;
  note: Note;
  version: string;
  path: string;
}

/** A PR, an author, a SIG, a kind, a component or a subject. */
export interface Label {
  sort: string;
  slug: string;
  name: string;
  path: string;
}

export interface Change {
  group: string;
  effect?: Effect;
  security?: boolean;
  /** A release has the change if it contains one of these. */
  listed: number[];
  /** Notes of these releases name the change among others: enough to say that it is not lost. */
  mentioned?: number[];
  /** For a security fix without an advisory: the releases whose notes fix the same. */
  sameFixes?: number[];
  inferred?: boolean;
  /** Lowest release first. */
  reverts?: Revert[];
}

export type Effect = "removed" | "deprecated";

export interface Revert {
  release: number;
  note: string;
  partial?: boolean;
}

export interface Advisory {
  id: string;
  title: string;
  path: string;
  rating?: string;
  /** It names no affected versions. */
  presumed?: boolean;
  /** Lowest first. */
  fixes: Fix[];
  /** Each holds from its release down to that of the next. */
  exposures: { from: number; is: Exposure }[];
}

export type Exposure = "fixed" | "affected" | "unaffected" | "unstated";

export interface Fix {
  version: string;
  release?: number;
  /** The highest release that is lower than the fix. */
  below: number;
}

export interface Dependency {
  name: string;
  from?: string;
  to?: string;
  path?: string;
}

/** An element that the data promises to have. */
export function at<T>(list: Record<number, T>, place: number): T {
  const value = list[place];
  if (value === undefined) throw new Error(`the upgrade data lacks item ${place}`);
  return value;
}
