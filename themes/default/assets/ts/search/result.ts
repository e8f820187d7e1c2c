// How results look, in the dropdown and on the search page alike.
import { element } from "../lib/dom";
import { siteURL, text } from "../lib/site";
import { excerpt } from "./excerpt";
import type { Results } from "./find";
import type { StoredDocument, StoredPage } from "./store";

const maxReleases = 6;

function span(name: string, ...children: (Node | string)[]): HTMLElement {
  return element("span", { class: `search-${name}` }, ...children);
}

/** The theme's word for a kind, or else the kind itself, since sources state kinds of their own. */
function label(kind: string): string {
  const key = [`search_label_${kind}`, `kind_${kind}`].find((candidate) => text(candidate) !== candidate);
  return key ? text(key) : kind;
}

/** These two are badges on their own pages too. */
function labelClass(kind: string): string {
  return kind === "action-required" ? "badge action" : kind === "advisory" ? "badge security" : "kind";
}

function pageLink([kind, name, link, sortTitle]: StoredPage): HTMLAnchorElement {
  const sign = (kind === "pr" || kind === "issue") && /^\d/.test(name) ? "#" : kind === "author" && !name.startsWith("@") ? "@" : "";
  const attributes = { class: "search-result search-named", href: siteURL(link) };
  return element("a", attributes, span("title", sign + name), " ", span("label", sortTitle || label(kind)));
}

function documentLink([title, common, ...places]: StoredDocument, terms: Set<string>, length: number): HTMLAnchorElement {
  const [link = "", , kind, pr, , body = common] = places[0] ?? [];
  const releases = [...new Set(places.flatMap(([, release, , , overtaken], i) => (release && !(i && overtaken) ? release : [])))];
  const facts = releases.slice(0, maxReleases).map((name) => span("release", name));
  if (releases.length > maxReleases) facts.push(span("rest", text("search_more_releases", { Count: releases.length - maxReleases })));
  if (kind && kind !== "other") facts.push(element("span", { class: labelClass(kind) }, label(kind)));
  if (pr) facts.push(span("pr", `#${pr}`));
  return element(
    "a",
    { class: "search-result", href: siteURL(link) },
    title && span("title", ...excerpt(title, terms), " "),
    span("text", ...excerpt(body, terms, length), " "),
    span("facts", ...facts.flatMap((fact) => [fact, " "])),
  );
}

/** A link for each result; length bounds the text of each. */
export function resultLinks(results: Results, length: number): HTMLAnchorElement[] {
  return [...results.pages.map(pageLink), ...results.documents.map((found) => documentLink(found, results.terms, length))];
}

/** Says how much was found, by which corrected words and filters, and what looked like one but was taken as words. */
export function summary(results: Results | null, typed: string): (Node | string)[] {
  if (!results) return [typed && text("search_failed")];
  const { ids, pages, partial, filters, asWords, corrected } = results;
  const count = ids.length || pages.length;
  const listed = (key: string, parts: string[]): (Node | string)[] =>
    parts.length > 0 ? [" ", span("filters", text(key), ...parts.flatMap((part) => [" ", element("code", {}, part)]))] : [];
  return [
    text(count === 0 ? "search_none" : partial ? "search_partial" : "search_count", { Count: count, Query: typed }),
    ...listed("search_corrected", corrected),
    ...listed("search_filters", filters.map((filter) => filter.typed)),
    ...listed("search_as_words", asWords),
  ];
}
