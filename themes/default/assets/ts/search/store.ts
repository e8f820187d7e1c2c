// Reads the index that the generator's search package writes, a file at a time.
import { loadData } from "../lib/site";
import { sharedStart } from "./token";

interface Manifest {
  build: string;
  /** The site's own, as owner/name, if it is known. */
  repository: string;
  count: number;
  /** A place's number is its document's times this, plus its position in the document. */
  mostPlaces: number;
  /** Where each file of the table, and each file of documents, starts. */
  keys: string[];
  documents: number[];
  /** If the hand-written pages have versions: what the paths of each start with, and how many documents are such pages. */
  manuals?: string[];
  pages?: number;
}

/** Where a document stands. It is overtaken in a pre-release whose series has the document again later. */
export type StoredPlace = [link: string, release: string, label: string, pr: number, overtaken: number, text?: string];
export type StoredDocument = [title: string, text: string, ...places: StoredPlace[]];
export type StoredPage = [kind: string, name: string, link: string, sortTitle: string];
export type StoredRelease = [product: string, version: string, places: string];

/** What a row holds, by the first letter of its key. */
interface Rows {
  f: string; // the places of a filter's value
  n: StoredPage[]; // the pages of a name
  r: StoredRelease[];
  s: string; // the words of a length
  t: string; // the documents of a term, each with its weight
}

const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/** Calls visit with each document or place of a list and, if the list has them, its weight between 0 and 1. */
export function decode(list: string, weighted: boolean, visit: (id: number, weight: number) => void): void {
  for (let at = 0, id = 0; at < list.length; ) {
    // The gap to the last id comes five bits to a digit, lowest first. A digit of 32 or more says that another follows.
    for (let digit = 32, scale = 1; digit >= 32; scale *= 32) {
      digit = digits.indexOf(list.charAt(at++));
      id += (digit % 32) * scale;
    }
    visit(id, weighted ? digits.indexOf(list.charAt(at++)) / 63 : 1);
  }
}

/** Compares by code point, as Go does; JavaScript's own order differs beyond U+FFFF. */
function notAfter(a: string, b: string): boolean {
  const i = sharedStart(a, b);
  return (a.codePointAt(i) ?? -1) <= (b.codePointAt(i) ?? -1);
}

export class Store {
  constructor(readonly manifest: Manifest) {}

  /** The rows whose key is the given one or, with prefix, starts with it. */
  async rows<Table extends keyof Rows>(
    table: Table,
    key: string,
    prefix = false,
    mostFiles = Infinity,
  ): Promise<[string, Rows[Table]][]> {
    const { keys } = this.manifest;
    const wanted = table + key;
    const first = keys.filter((start) => notAfter(start, wanted)).length - 1;
    const files = [first];
    while (prefix && files.length < mostFiles && keys[first + files.length]?.startsWith(wanted)) files.push(first + files.length);
    const loaded = await Promise.all(files.map((file) => this.#file<[string, Rows[Table]][]>(`k${String(file)}`)));
    return loaded
      .flat()
      .filter(([found]) => (prefix ? found.startsWith(wanted) : found === wanted))
      .map(([found, value]) => [found.slice(1), value]);
  }

  async document(id: number): Promise<StoredDocument> {
    const before = this.manifest.documents.filter((first) => first <= id);
    const file = await this.#file<StoredDocument[]>(`d${String(before.length - 1)}`);
    const found = file[id - (before.pop() ?? 0)];
    if (!found) throw new Error(`no document ${String(id)}`);
    return found;
  }

  #file<T>(name: string): Promise<T> {
    return loadData<T>(`search/data/${this.manifest.build}/${name}.js`);
  }
}

let manifestPath = "search/data/index.js";

/** Runs work on the index. If a file is missing, the site may have been rebuilt: it tries once more, past the cache. */
export async function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  const attempt = async (): Promise<T> => work(new Store(await loadData<Manifest>(manifestPath)));
  try {
    return await attempt();
  } catch {
    manifestPath = `search/data/index.js?${String(Date.now())}`;
    return attempt();
  }
}
