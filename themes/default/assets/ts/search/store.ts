// Reads the index that the generator's search package writes, a file at a time.
import { loadData, retryPastCache } from "../lib/site";
import { sharedStart } from "./token";

/** The rows of one segment of the documents. They count its documents from 0. */
interface Table {
  /** Which documents it has. */
  runs: [first: number, count: number][];
  /** Their numbers, made from runs on first use. */
  ids?: number[];
  /** The lowest key that each file may hold, and the file's name. */
  keys: string[];
  files: string[];
}

interface Manifest {
  /** The site's own, as owner/name, if it is known. */
  repository: string;
  count: number;
  tables: Table[];
  /** How many documents each of their files holds, and its name. */
  sizes: number[];
  files: string[];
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
interface Values {
  f: string; // the places of a filter's value: documents, each with a position
  n: StoredPage[]; // the pages of a name
  r: StoredRelease[];
  s: string; // the words of a length
  t: string; // the documents of a term, each with its weight
}

/** ids are the numbers of the documents that the row's table counts from 0. */
export type Row<Value> = [key: string, value: Value, ids: number[]];

const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/** Calls visit with each document of a row, and the number that it has there: a weight, or the position of a place. */
export function decode([, list, ids]: Row<string>, visit: (id: number, value: number) => void): void {
  let at = 0;
  // A number comes five bits to a digit, lowest first. A digit of 32 or more says that another follows.
  const next = (): number => {
    const digit = digits.indexOf(list.charAt(at++));
    return digit < 32 ? digit : digit - 32 + 32 * next();
  };
  for (let index = 0; at < list.length; ) visit(ids[(index += next())] ?? 0, next());
}

/** Compares by code point, as Go does; JavaScript's own order differs beyond U+FFFF. */
function notAfter(a: string, b: string): boolean {
  const i = sharedStart(a, b);
  return (a.codePointAt(i) ?? -1) <= (b.codePointAt(i) ?? -1);
}

export class Store {
  constructor(readonly manifest: Manifest) {}

  /** The rows whose key is the given one or, with prefix, starts with it. Each table may have a row of one key. */
  async rows<Type extends keyof Values>(type: Type, key: string, prefix = false, maxFiles = Infinity): Promise<Row<Values[Type]>[]> {
    const wanted = type + key;
    const read = async (table: Table): Promise<Row<Values[Type]>[]> => {
      const { keys, files, runs } = table;
      const ids = (table.ids ??= runs.flatMap(([first, count]) => Array.from({ length: count }, (_, i) => first + i)));
      const first = keys.filter((start) => notAfter(start, wanted)).length - 1;
      let count = 1;
      while (prefix && count < maxFiles && keys[first + count]?.startsWith(wanted)) count++;
      const loaded = await Promise.all(files.slice(first, first + count).map((name) => this.file<[string, Values[Type]][]>(name)));
      return loaded
        .flat()
        .filter(([found]) => (prefix ? found.startsWith(wanted) : found === wanted))
        .map(([found, value]) => [found.slice(1), value, ids]);
    };
    // Names are in the first table only.
    return (await Promise.all(this.manifest.tables.slice(0, type === "n" ? 1 : undefined).map(read))).flat();
  }

  async document(id: number): Promise<StoredDocument> {
    const { sizes, files } = this.manifest;
    let file = 0;
    for (; id >= (sizes[file] ?? Infinity); file++) id -= sizes[file] ?? 0;
    return (await this.file<StoredDocument[]>(files[file] ?? ""))[id] as StoredDocument;
  }

  file<T>(name: string): Promise<T> {
    return loadData<T>(`search/data/${name}.js`);
  }
}

export function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  return retryPastCache("search/data/index.js", async (path) => work(new Store(await loadData<Manifest>(path))));
}
