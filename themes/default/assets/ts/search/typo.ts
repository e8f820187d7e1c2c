import type { Store } from "./store";
import { sharedStart } from "./token";

/** Reports whether one letter added, dropped or changed, or two swapped, turn a into b. */
function oneEditApart(a: string, b: string): boolean {
  const i = sharedStart(a, b);
  if (a.length !== b.length) return a.slice(i + 1) === b.slice(i) || a.slice(i) === b.slice(i + 1);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i];
  return i < a.length && a.slice(i + (swapped ? 2 : 1)) === b.slice(i + (swapped ? 2 : 1));
}

const maxCorrections = 6;

/** The words of the index that are one typo from a term, those that start as it does first. */
export async function corrections(store: Store, term: string): Promise<string[]> {
  // Only a word of letters, with one digit at most, is corrected.
  if (term.length < 4 || !/^[\p{L}\p{M}]*\d?[\p{L}\p{M}]*$/u.test(term)) return [];
  const lists = await Promise.all([1, 0, -1].map((more) => store.rows("s", String(term.length + more))));
  return [...new Set(lists.flat().flatMap(([, list]) => list.split(" ").filter((word) => oneEditApart(term, word))))]
    .sort((a, b) => Number(b[0] === term[0]) - Number(a[0] === term[0]))
    .slice(0, maxCorrections);
}
