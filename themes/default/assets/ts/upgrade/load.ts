// Loads the files of the upgrade data.
import { loadData } from "../lib/site";
import { at, type Index, type Series, type SeriesFile } from "./data";

/** A label is stored as a list, whose path is left out if it follows from the rest. */
type StoredFile = Omit<SeriesFile, "labels"> & { labels: [sort: string, slug: string, name: string, path?: string][] | null };

/** Returns a copy of a file that refers to releases by their positions in the index, and not in its own versions. */
function withPositions(index: Index, stored: StoredFile): SeriesFile {
  const file = structuredClone(stored);
  const byVersion = new Map(index.releases.map(({ version }, position) => [version, position]));
  const positions = file.versions.map((version) => byVersion.get(version) ?? NaN);
  const convert = (lists: (number[] | undefined)[], others: { release: number }[] = []): void => {
    for (const list of lists) list?.forEach((own, i) => (list[i] = at(positions, own)));
    for (const other of others) other.release = at(positions, other.release);
  };
  for (const change of Object.values(file.changes)) convert([change.listed, change.mentioned, change.sameFixes], change.reverts);
  for (const note of file.releases.flatMap(({ notes = [] }) => notes)) convert([note.certain], note.proofs);
  const labels = (file.labels ?? []).map(([sort, slug, name, path]) => ({ sort, slug, name, path: path ?? `${sort}/${slug || name}/` }));
  return { ...file, labels };
}

export async function loadSeries(index: Index, series: Series, withOwnNotes: boolean): Promise<[Series, SeriesFile]> {
  const [file, markup] = await Promise.all([
    loadData<StoredFile>(series.file),
    withOwnNotes ? loadData<Record<string, string>>(series.ownNotes) : {},
  ]);
  return [series, { ...withPositions(index, file), markup }];
}
