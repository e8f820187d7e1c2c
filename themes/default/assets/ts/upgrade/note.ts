// A change and an advisory, in the markup of the static upgrade pages, so that the same styles serve.
import { all, element } from "../lib/dom";
import { siteURL, text } from "../lib/site";
import { labelsOf, type AdvisoryItem, type Item } from "./compare";
import { at, type Index, type Label, type Note } from "./data";

type Content = Node | string;

export function link(path: string, name: string, attributes: Record<string, string> = {}): HTMLElement {
  return element("a", { ...attributes, href: siteURL(path) }, name);
}

export function commas(parts: Content[]): Content[] {
  return parts.flatMap((part, i) => (i > 0 ? [", ", part] : [part]));
}

export function labelText({ sort, name }: Label): string {
  return sort === "pr" ? `#${name}` : name;
}

/** The markup was made safe when the site was built. Its links into the site begin with ~/. */
function noteText(markup: string): DocumentFragment {
  const template = element("template");
  template.innerHTML = markup;
  for (const attribute of ["href", "src"]) {
    for (const inside of all(`[${attribute}^="~/"]`, template.content)) {
      inside.setAttribute(attribute, siteURL((inside.getAttribute(attribute) ?? "").slice("~/".length)));
    }
  }
  return template.content;
}

function meta(index: Index, item: Item, note: Note): Content[] {
  const labels = labelsOf(item, note);
  const of = (...sorts: string[]): Label[] => labels.filter(({ sort }) => sorts.includes(sort));
  const group = (lead: string, members: Label[]): HTMLElement[] =>
    members.length === 0 ? [] : [element("span", {}, lead, ...commas(members.map((label) => link(label.path, labelText(label)))))];
  const release = at(index.releases, item.release);
  return [
    ...(item.change.group === "action" ? [element("span", { class: "badge action" }, text("action_required"))] : []),
    ...of("kind").map(({ path, name }) => link(path, name, { class: "kind" })),
    ...group("", of("pr")),
    ...group("", of("author")),
    ...group(`${text("sig")} `, of("sig")),
    ...group("", of("ticket", "component")),
    link(`${release.path}#${encodeURIComponent(note.id)}`, release.version, { class: "permalink" }),
  ].flatMap((part) => [part, " "]);
}

function backIn(index: Index, release: number | undefined): Content[] {
  if (release === undefined) return [];
  const { path, version } = at(index.releases, release);
  return [link(path, text("back_in", { Version: version }), { class: "back-in" })];
}

/** A list item for each note of a change, and one for what must be said about them. */
export function changeRows(index: Index, item: Item): HTMLElement[] {
  const rows = item.notes.map((note, i) =>
    element(
      "li",
      { class: i === 0 ? "note" : "note note-more", "data-note": note.id, "data-kind": labelsOf(item, note).find(({ sort }) => sort === "kind")?.slug ?? "" },
      element("div", { class: "note-text" }, noteText(at(item.file.texts, note.text))),
      element("p", { class: "note-meta" }, ...meta(index, item, note)),
    ),
  );
  const remarks = backIn(index, item.backIn);
  if (item.notes[0].unconfirmed) remarks.push(text("prerelease_only"));
  if (item.change.inferred) remarks.push(text("upgrade_inferred"));
  return remarks.length > 0 ? [...rows, element("li", { class: "remarks" }, ...commas(remarks))] : rows;
}

export function advisoryBox(index: Index, { advisory, release, backIn: returns }: AdvisoryItem): HTMLElement {
  const { path, version } = at(index.releases, release);
  const rating = advisory.rating ? [element("span", { class: `badge ${advisory.rating.toLowerCase()}` }, advisory.rating), " "] : [];
  const releases = element("span", { class: "quiet" }, ...commas([link(path, version), ...backIn(index, returns)]));
  return element(
    "article",
    { class: "advisory", "data-advisory": advisory.id },
    element("p", { class: "advisory-name" }, link(advisory.path, advisory.id || advisory.title), " ", ...rating, releases),
    element("p", { class: "advisory-title" }, advisory.title),
  );
}
