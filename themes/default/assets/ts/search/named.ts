// The pages that a query names: a PR, an issue, a release, a SIG, a flag and so on.
import { text } from "../lib/site";
import type { Store, StoredPage } from "./store";
import { fold } from "./token";

export interface Named {
  /** The pages that the query names, or starts to name. */
  pages: StoredPage[];
  /** The query can only mean the first of them. */
  direct: boolean;
}

const maxPages = 4;
const kindsOfSign: Record<string, string[] | undefined> = {
  "#": ["pr", "issue"],
  "@": ["author"],
  "--": ["flag"],
  "author:": ["author"],
  "sig:": ["sig"],
  "sig/": ["sig"],
  "component:": ["component"],
};

/** The URL of a PR or an issue, as pasted from a browser. */
const numberedURL = /^https?:\/\/[^/]+\/(\S+?)(?:\/-)?\/(?:pulls?|merge_requests|pull-?requests?|issues)\/(\d+)\S*$/;
const workItemURL = /^https?:\/\/\S+\/_workitems\/edit\/(\d+)\S*$/;

/** Writes a PR or an issue of the site's own repository as #12, from PR 12, issue 12, !12, owner/name#12 or its URL. */
export function withPlainNumber({ manifest: { repository } }: Store, typed: string): string {
  return typed
    .replace(numberedURL, "$1#$2")
    .replace(workItemURL, "#$1")
    .replace(/^(?:pr|mr|pull request|issue) ?[#!]?(?=\d+$)/i, "#")
    .replace(/^(\S*)[#!](?=\d+$)/, (_, named: string) =>
      !repository || `/${repository}`.endsWith(`/${fold(named)}`) ? "#" : `${named}#`,
    );
}

/** Which of a PR and an issue of one number is meant, if the query says. */
export function kindOfNumber(typed: string): string | undefined {
  if (/^issue|\/(?:issues|_workitems)\//i.test(typed)) return "issue";
  return /^(?:pr|mr|pull request)[ #!\d]|!\d+$|^https?:/i.test(typed) ? "pr" : undefined;
}

export async function namedPages(store: Store, asked: string, meantKind?: string): Promise<Named> {
  // A flag or a gate may come with its value.
  const typed = asked.replace(/^([-\w.]+)=\S*$/, "$1");
  const sigWord = `${fold(text("search_label_sig"))} `;
  let folded = fold(typed).replace(/\s+/g, " ");
  if (folded.startsWith(sigWord)) folded = `sig/${folded.slice(sigWord.length).replace(/ /g, "-")}`;
  const [, sign = "", rest = ""] = /^(#|@|--|author:|sig[:/]|component:)?@?(.*)$/.exec(folded) ?? [];
  // v1.2 and cli@v1.2 are stored without their v.
  const name = rest.replace(/(^|@)v(?=\d+\.)/, "$1");
  if (!name || name.split(" ").length > 2) return { pages: [], direct: false };
  // A name may be only begun, unless it is very short or a number.
  const rows = await store.rows("n", name, name.length > 2 && !/^[\d.]*\d$/.test(name), 1);
  const kinds = name.includes("/") ? undefined : kindsOfSign[sign];
  const fitting = (pages: StoredPage[]): StoredPage[] => pages.filter((page) => !kinds || kinds.includes(page[0]));
  const same = fitting(rows[0]?.[0] === name ? rows[0][1] : []);
  const exact = same.some(([kind]) => kind === meantKind) ? same.filter(([kind]) => kind === meantKind) : same;
  // Of pages that share a name, the one spelled as typed is meant.
  const spelled = exact.filter((page) => page[1] === typed || `#${page[1]}` === typed);
  // A plain word may well be an author's or a component's name, but is more likely just a word.
  const plain = !sign && /^\p{Lu}?[\p{Ll} ]+$/u.test(typed);
  const begun = exact.length > 0 ? [] : fitting(rows.flatMap(([, pages]) => pages)).filter((page) => !plain || page[0] !== "author");
  return {
    pages: [...new Map([...spelled, ...exact, ...begun].map((page) => [page[2], page])).values()].slice(0, maxPages),
    direct: (exact.length === 1 || spelled.length === 1) && !plain && !sign.endsWith(":"),
  };
}
