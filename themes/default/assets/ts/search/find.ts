// A search from the typed text to its results, without any markup.
import { parseQuery } from "./query";
import { rank } from "./rank";
import { withStore, type Store, type StoredDocument, type StoredPage } from "./store";
import { fold } from "./token";

export interface Results {
  /** The pages that the query names, or starts to name. */
  pages: StoredPage[];
  /** The query can only mean the first of them. */
  direct: boolean;
  /** The best documents, as many as were asked for, of total. */
  documents: StoredDocument[];
  total: number;
  terms: Set<string>;
  partial: boolean;
}

const mostPages = 4;
const kindOfSign: Record<string, string | undefined> = { "#": "pr", "@": "author", "--": "flag", "author:": "author", "sig:": "sig", "component:": "component" };

async function namedPages(store: Store, typed: string): Promise<Pick<Results, "pages" | "direct">> {
  const [, sign = "", rest = ""] = /^(#|@|--|author:|sig:|component:)?@?(.*)$/.exec(fold(typed).replace(/\s+/g, " ")) ?? [];
  const name = rest.replace(/(^|@)v(?=\d+\.)/, "$1");
  if (!name || name.split(" ").length > 2) return { pages: [], direct: false };
  const rows = await store.rows("n", name, name.length > 2 && !/^[\d.]*\d$/.test(name), 1);
  const kind = name.includes("/") ? undefined : kindOfSign[sign];
  const fitting = (pages: StoredPage[]): StoredPage[] => pages.filter((page) => !kind || page[0] === kind);
  const exact = fitting(rows[0]?.[0] === name ? rows[0][1] : []);
  // Of pages that share a name, the one spelled as typed is meant.
  const spelled = exact.filter((page) => page[1] === typed || `#${page[1]}` === typed);
  // A plain word may well be an author's or a component's name, but is more likely just a word.
  const plain = /^\p{Lu}?[\p{Ll} ]+$/u.test(typed);
  const begun = exact.length > 0 ? [] : fitting(rows.flatMap(([, pages]) => pages)).filter((page) => !plain || page[0] !== "author");
  return {
    pages: [...new Map([...spelled, ...exact, ...begun].map((page) => [page[2], page])).values()].slice(0, mostPages),
    direct: (exact.length === 1 || spelled.length === 1) && !plain && !sign.endsWith(":"),
  };
}

/** The address of a PR, as pasted from a browser. */
const prAddress = /^https?:\/\/\S+\/(?:pulls?|merge_requests|pull-requests)\/(\d+)\S*$/;

export function find(asked: string, count: number): Promise<Results> {
  const typed = asked.replace(prAddress, "#$1");
  return withStore(async (store) => {
    const [named, { ids, terms, partial }] = await Promise.all([namedPages(store, typed.trim()), rank(store, parseQuery(typed))]);
    const documents = await Promise.all(ids.slice(0, count).map((id) => store.document(id)));
    return { ...named, documents, total: ids.length, terms, partial };
  });
}
