// A search from the typed text to its results, without any markup.
import { passing } from "./filter";
import { kindOfNumber, namedPages, withPlainNumber, type Named } from "./named";
import { parseQuery, type Filter } from "./query";
import { rank, type Ranking } from "./rank";
import { withStore, type Store, type StoredDocument, type StoredPlace } from "./store";
import { words } from "./token";

export interface Results extends Named, Ranking {
  /** The best of ids, as many as were asked for, each with the places that pass the filters: the one to open first. */
  documents: StoredDocument[];
}

/** A sentence may well hold ">1" or "@every", but hardly "sig:node". */
function isMereSign(filter: Filter): boolean {
  return !filter.typed.includes(":");
}

function isWhole({ ids, partial }: Ranking): boolean {
  return ids.length > 0 && !partial;
}

/**
 * Ranks by the filters that were meant. A mere sign that nothing passes is taken as words. So is any other sign, or a
 * filter that nothing passes, if only then all the words are found.
 */
async function rankAsMeant(store: Store, text: string): Promise<Ranking> {
  const rankWithout = (dropped: Filter[]): Promise<Ranking> => rank(store, parseQuery(text, dropped.map(({ typed }) => typed)));
  const needless: Filter[] = [];
  const doubtful: Filter[] = [];
  for (const filter of parseQuery(text, []).filters) {
    const isEmpty = (await passing(store, [filter])).size === 0;
    if (isEmpty && isMereSign(filter)) needless.push(filter);
    else if (isEmpty || isMereSign(filter)) doubtful.push(filter);
  }
  const first = await rankWithout(needless);
  if (isWhole(first) || doubtful.length === 0) return first;
  for (const dropped of [...doubtful, doubtful]) {
    const tried = await rankWithout(needless.concat(dropped));
    if (isWhole(tried)) return tried;
  }
  return first;
}

/** Narrows a document to the places that pass the filters, and puts first the one that has most of the words. */
async function matchingPart(store: Store, id: number, { passed, terms }: Ranking): Promise<StoredDocument> {
  const [title, text, ...places] = await store.document(id);
  const matches = ([, , , pr, , own = text]: StoredPlace): number =>
    new Set(words(`${own} ${pr}`).flatMap(({ term }) => (terms.has(term) ? term : []))).size;
  const left = places.filter((_, position) => passed.get(id)?.includes(position) ?? true);
  return [title, text, ...left.sort((a, b) => matches(b) - matches(a))];
}

/** asked has no white space around it. */
export function find(asked: string, count: number): Promise<Results> {
  return withStore(async (store) => {
    const typed = withPlainNumber(store, asked);
    const [named, ranking] = await Promise.all([namedPages(store, typed, kindOfNumber(asked)), rankAsMeant(store, typed)]);
    const documents = await Promise.all(ranking.ids.slice(0, count).map((id) => matchingPart(store, id, ranking)));
    return { ...named, ...ranking, documents };
  });
}
