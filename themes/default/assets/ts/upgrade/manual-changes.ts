// The part of an upgrade that lists the hand-written pages that it adds, changes and removes.
import { count } from "../lib/controls";
import { element } from "../lib/dom";
import { loadData, text } from "../lib/site";
import { link } from "./note";

interface Manual {
  series: string;
  data: string;
  releases: string[];
}

/** The first of paths is the page's own, and the others are its aliases. */
interface Page {
  title: string;
  sum: string;
  paths: [string, ...string[]];
}

interface Pages {
  prefix: string;
  pages: Page[];
}

/** Returns the section, which fills itself in, or none unless the two releases have manuals of their own. */
export function manualChanges(root: HTMLElement, fromVersion: string, toVersion: string): HTMLElement[] {
  const manuals = JSON.parse(root.dataset["manuals"] ?? "[]") as Manual[];
  const [from, to] = [fromVersion, toVersion].map((version) => manuals.find(({ releases }) => releases.includes(version)));
  if (!from || !to || from === to) return [];
  const title = element("h2", {}, text("docs_between", { From: from.series, To: to.series }));
  const section = element("section", { id: "manual", class: "section doc-changes" }, title);
  Promise.all([loadData<Pages>(from.data), loadData<Pages>(to.data)]).then(
    ([before, after]) => {
      const lists = compare(before, after);
      section.append(...(lists.length > 0 ? lists : [element("p", { class: "quiet" }, text("pages_same"))]));
    },
    () => {
      section.append(element("p", { class: "quiet" }, text("upgrade_failed")));
    },
  );
  return [section];
}

/** Finds a page of another version by its path, or by an alias of either. */
function finder({ pages }: Pages): (page: Page) => Page | undefined {
  const byPath = new Map(pages.map((page) => [page.paths[0], page]));
  const byAlias = new Map(pages.flatMap((page) => page.paths.slice(1).map((alias) => [alias, page] as const)));
  return ({ paths }) => paths.map((path) => byPath.get(path)).find(Boolean) ?? byAlias.get(paths[0]);
}

function compare(before: Pages, after: Pages): HTMLElement[] {
  const [inBefore, inAfter] = [finder(before), finder(after)];
  return [
    ...list("added", after, (page) => !inBefore(page)),
    ...list("changed", after, (page) => (inBefore(page) ?? page).sum !== page.sum),
    ...list("removed", before, (page) => !inAfter(page)),
  ];
}

function list(key: string, { prefix, pages }: Pages, belongs: (page: Page) => boolean): HTMLElement[] {
  const links = pages.filter(belongs).map(({ title, paths }) => element("li", {}, link(prefix + paths[0], title)));
  if (links.length === 0) return [];
  return [
    element("h3", {}, text(`pages_${key}`), " ", count(links.length)),
    element("ul", { class: "chips" }, ...links),
  ];
}
