// The files that generator/internal/upgradedata writes. A release is named by its place in Index.releases,
// which is highest first, so a lower number is a higher version.

export interface Index {
  /** The same in every file of one build. */
  stamp: string;
  releases: Release[];
  series: Series[];
  latest?: number;
  /** The sorts of subject, in the order in which they are shown. Only a user's sort has a title. */
  sorts: { slug: string; title?: string }[];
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
}

export interface Series {
  /** Empty for the unreleased notes. */
  name: string;
  path: string;
  file: string;
  highest: number;
  lowest: number;
}

export interface SeriesFile {
  stamp: string;
  /** Highest first. */
  releases: Contents[];
  changes: Record<number, Change>;
  /** Safe markup, each text once. */
  texts: string[];
  labels: Label[];
}

export interface Contents {
  notes?: Note[];
  advisories?: Advisory[];
  dependencies?: Dependency[];
}

export interface Note {
  id: string;
  change: number;
  /** Places in SeriesFile.texts and SeriesFile.labels. */
  text: number;
  labels?: number[];
  /** The stage that the note states, by the place of a gate in SeriesFile.labels. */
  stages?: Record<number, string>;
  /** It is in a pre-release, and no final release of the series lists the change. */
  unconfirmed?: boolean;
  /** Where the change rests on text: the releases that list it for certain. */
  certain?: number[];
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
  /** A release has the change if it contains one of these. */
  listed: number[];
  /** Notes of these releases name the change among others: enough to say that it is not lost. */
  mentioned?: number[];
  inferred?: boolean;
}

export interface Advisory {
  id: string;
  key: string;
  title: string;
  path: string;
  rating?: string;
  listed: number[];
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
  if (value === undefined) throw new Error(`the upgrade data lacks item ${String(place)}`);
  return value;
}
