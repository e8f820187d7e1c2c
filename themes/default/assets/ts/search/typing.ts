import { setAttributes } from "../lib/dom";
import { find, type Results } from "./find";

/** Milliseconds without a key before a search starts. Each search may download files. */
const pause = 150;
/** Milliseconds that a search may take before the reader is told to wait. */
const patience = 250;

export interface Searcher {
  /** Searches for what the field holds now. */
  run(count: number): Promise<void>;
  /** Forgets what is waiting or under way. */
  cancel(): void;
}

/**
 * Searches as the reader types, and calls show for the newest search only: with null if the index cannot be loaded,
 * and with an empty text once the field is empty. Before that it calls wait, if the search is slow.
 */
export function searchAsTyped(
  input: HTMLInputElement,
  firstCount: number,
  show: (typed: string, results: Results | null) => void,
  wait: () => void,
): Searcher {
  let timer = 0;
  let newest = 0;
  const cancel = (): void => {
    clearTimeout(timer);
    newest++;
  };
  const run = async (count: number): Promise<void> => {
    cancel();
    const own = newest;
    const typed = input.value.trim();
    const slow = setTimeout(() => {
      if (own === newest) wait();
    }, patience);
    const results = typed ? await find(typed, count).catch(() => null) : null;
    clearTimeout(slow);
    if (own === newest) show(typed, results);
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => void run(firstCount), pause);
  });
  setAttributes(input, { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  return { run, cancel };
}
