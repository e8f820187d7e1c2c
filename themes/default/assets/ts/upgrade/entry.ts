// One thing that an upgrade does, as plan.Entry is in Go: a change that notes describe, or a stage that only a record has.
import { at } from "./data";
import type { Change, Due, Effect, Label, Naming, Note, RecordedStage, Revert, SeriesFile } from "./data";

export interface Entry {
  id: string;
  release: number;
  file: SeriesFile;
  /** The note that the entry rests on, then the change's other notes in that release. A recorded stage has none. */
  notes: Note[];
  change?: Change;
  record?: RecordedStage;
  /** Set for a removal that the note of an earlier release has announced. */
  due?: Due;
  group: string;
  effect: Effect | undefined;
  backIn?: number | undefined;
  /** The one by which git shows the target, or else backIn, to have the change. */
  commit?: string | undefined;
  revert?: Revert | undefined;
  /** The target contains the revert. */
  undone?: boolean;
}

export interface Named {
  label: Label;
  stage: string | undefined;
  scopes: string[];
}

export function recordEntry(record: RecordedStage, release: number, file: SeriesFile): Entry {
  const { stage } = record.subject;
  const effect = stage === "removed" || stage === "deprecated" ? stage : undefined;
  return { id: record.id, release, file, notes: [], record, group: effect ? "removal" : "other", effect };
}

export function dueEntry(due: Due, release: number, file: SeriesFile): Entry {
  return { id: due.id, release, file, notes: [due.note], due, group: "removal", effect: "removed" };
}

/** Whether the target has what the entry says, which it has not if it also has the whole revert. */
export function holds({ undone, revert }: Entry): boolean {
  return !undone || revert?.partial === true;
}

/** The labels of a note of an entry. */
export function labelsOf({ file }: Entry, note: Note): Label[] {
  return (note.labels ?? []).map((place) => at(file.labels, place));
}

/** The gates, flags, metrics, API versions and configured subjects that an entry names. */
export function subjectsOf({ file, notes, record }: Entry): Named[] {
  const namings: Naming[] = record ? [record.subject] : notes.flatMap((note) => note.subjects ?? []);
  return namings.map(({ label, stage, scopes }) => ({ label: at(file.labels, label), stage, scopes: scopes ?? [] }));
}

/** Removals weigh most. */
export function weight({ effect }: Entry): number {
  return [undefined, "deprecated", "removed"].indexOf(effect);
}

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** What the entries name, by name, each with the last stage that they state. */
export function lastStages(entries: Entry[]): Named[] {
  const found = new Map<string, Named>();
  const newestFirst = [...entries].sort((a, b) => a.release - b.release || weight(b) - weight(a) || compareText(a.id, b.id));
  for (const entry of newestFirst) {
    for (const named of subjectsOf(entry)) {
      const stated = named.stage && holds(entry) ? named : { label: named.label, stage: undefined, scopes: [] };
      const later = found.get(named.label.path);
      if (!later?.stage) found.set(named.label.path, stated);
      else if (later.stage === stated.stage) later.scopes = [...new Set([...later.scopes, ...stated.scopes])];
    }
  }
  return [...found.values()].sort((a, b) => compareText(a.label.slug, b.label.slug));
}

export const kindOfEffect: Record<Effect, string> = { removed: "removal", deprecated: "deprecation" };
