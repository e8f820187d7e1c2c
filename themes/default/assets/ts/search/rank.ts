// BM25. The index holds each document's factor for a term; this file adds the term's rarity and sums up.
import { passing, type Places } from "./filter";
import type { Query } from "./query";
import { decode, type Row, type Store } from "./store";
import type { Word } from "./token";
import { corrections } from "./typo";
import { pagesBeingRead } from "./version";

type Scores = Map<number, number>;
/** The terms that match a word in one way, and what such a match is worth. */
type Group = [rows: Row<string>[], factor: number, isCorrected?: boolean];

export interface Ranking extends Query {
  /** Documents, best first. */
  ids: number[];
  /** The positions of the places of each document that pass the filters, or lie in the version being read. */
  passed: Places;
  /** The terms that matched, to be marked. */
  terms: Set<string>;
  /** The words that found a result in the place of one with a typo. */
  corrected: string[];
  /** No document has all the words; these have the most of them. */
  partial: boolean;
}

/** What a match is worth beside that of the very word. */
const prefixWorth = 0.6;
const inflectionWorth = 0.6;
const typoWorth = 0.5;
const partsWorth = 0.5;

/** What may follow a stem in another form of its word. */
const ending = /^(e|e?s|e?d|ing)?$/;

class Ranker {
  readonly terms = new Set<string>();
  /** Each document that only the correction of a typo has found, with that word. */
  readonly corrected: [id: number, word: string][] = [];
  readonly #store: Store;
  /** Also correct words that the index has. */
  readonly #doubting: boolean;

  constructor(store: Store, doubting: boolean) {
    this.#store = store;
    this.#doubting = doubting;
  }

  /** An identifier matches whole, or for less by all its parts. */
  async word(word: Word, last: boolean): Promise<Scores> {
    const { parts, term } = word;
    if (parts.every((part) => part.term === term)) return this.#term(term, last, !word.ideographs);
    const [whole, byParts] = await Promise.all([
      this.#term(term, last, false),
      Promise.all(parts.map((part, i) => this.#term(part.term, last && i === parts.length - 1, true, false))),
    ]);
    for (const [id, [count, score]] of tally(byParts)) {
      if (count === parts.length) whole.set(id, (whole.get(id) ?? 0) + (score * partsWorth) / count);
    }
    return whole;
  }

  /** last marks the word being typed, correct allows a typo, and inflect other endings. */
  async #term(term: string, last: boolean, correct: boolean, inflect = true): Promise<Scores> {
    const store = this.#store;
    // "caches" and "caching" have the stem "cach". A stem has three letters at least, and "class" keeps its s.
    const stem = inflect ? term.replace(/(?<=^[a-z]{3,}?)(ing|e[ds]|e|(?<!s)s)$/, "") : term;
    const exact = await store.rows("t", term);
    // A short or finished word, and a number that exists, are not taken as prefixes.
    const open = exact.length === 0 ? term.length > 1 : term.length > (last ? 2 : 3) && (last || inflect) && !/\d$/.test(term);
    const near = open ? await store.rows("t", stem, true, stem === term ? Infinity : 2) : [];
    let longer = open && stem !== term ? await store.rows("t", term, true) : near;
    // 3.5 stands for 3.5.1 too, though not for 3.50.
    if (!open && /\d\.\d+$/.test(term)) longer = await store.rows("t", `${term}.`, true);
    const groups: Group[] = [
      [exact, 1],
      [longer.filter(([found]) => found !== term), prefixWorth],
      [near.filter(([found]) => !found.startsWith(term) && ending.test(found.slice(stem.length))), inflectionWorth],
    ];
    if (correct && (this.#doubting || groups.every(([rows]) => rows.length === 0))) {
      const corrected = await Promise.all((await corrections(store, term)).map((word) => store.rows("t", word)));
      groups.push([corrected.flat(), typoWorth, true]);
    }
    return this.#score(groups);
  }

  /** Each group is as rare as it and those before it together, so that an odd longer word never beats the very word. */
  #score(groups: Group[]): Scores {
    const scores: Scores = new Map();
    for (const [rows, factor, isCorrected] of groups) {
      const weights: Scores = new Map();
      for (const row of rows) {
        this.terms.add(row[0]);
        decode(row, (id, weight) => {
          if (scores.has(id)) return;
          weights.set(id, Math.max(weight, weights.get(id) ?? 0));
          if (isCorrected) this.corrected.push([id, row[0]]);
        });
      }
      const count = scores.size + weights.size;
      const rarity = Math.log(1 + (this.#store.manifest.count - count + 0.5) / (count + 0.5));
      for (const [id, weight] of weights) scores.set(id, weight * rarity * factor);
    }
    return scores;
  }
}

/** For each document, how many of the lists have it, and its total. */
function tally(lists: Scores[]): Map<number, [count: number, score: number]> {
  const totals = new Map<number, [number, number]>();
  for (const scores of lists) {
    for (const [id, score] of scores) {
      const [count, total] = totals.get(id) ?? [0, 0];
      totals.set(id, [count + 1, total + score]);
    }
  }
  return totals;
}

export async function rank(store: Store, query: Query, doubting = false): Promise<Ranking> {
  const ranker = new Ranker(store, doubting);
  // A last single letter is a word just begun; it would empty the list for a moment.
  const last = query.words.length - 1;
  const words = query.words.filter((word, i) => i === 0 || i < last || !/^[a-z]$/.test(word.term));
  const [pages, passed, lists] = await Promise.all([
    pagesBeingRead(store),
    passing(store, query.filters),
    Promise.all(words.map((word, i) => ranker.word(word, i === last))),
  ]);
  if (words.length === 0) lists.push(new Map([...passed.keys()].map((id) => [id, 0])));

  const inOtherVersion = (id: number): boolean => id < (store.manifest.pages ?? 0) && !pages.has(id);
  const found = [...tally(lists)].filter(([id]) => !inOtherVersion(id) && (query.filters.length === 0 || passed.has(id)));
  const most = found.reduce((count, [, [own]]) => Math.max(count, own), 1);
  if (!doubting && most < words.length) return rank(store, query, true);
  // Documents are numbered newest first.
  const ids = found
    .filter(([, [count]]) => count === most)
    .sort(([a, [, first]], [b, [, second]]) => second - first || a - b)
    .map(([id]) => id);
  const listed = new Set(ids);
  const corrected = [...new Set(ranker.corrected.flatMap(([id, word]) => (listed.has(id) ? word : [])))];
  const partial = ids.length > 0 && most < words.length;
  return { ...query, ids, passed: new Map([...passed, ...pages]), terms: ranker.terms, corrected, partial };
}
