// A change and an advisory, in the markup of the static upgrade pages, so that the same styles serve.
import { all, element } from "../lib/dom";
import { siteURL, text } from "../lib/site";
import type { AdvisoryItem } from "./advisories";
import { at, type Index, type Label, type Note, type RecordedStage } from "./data";
import { kindOfEffect, labelsOf, subjectsOf, type Entry } from "./entry";
import type { Touch } from "./uses";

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
function fragmentOf(markup: string): DocumentFragment {
  const template = element("template");
  template.innerHTML = markup;
  for (const attribute of ["href", "src"]) {
    for (const inside of all(`[${attribute}^="~/"]`, template.content)) {
      inside.setAttribute(attribute, siteURL((inside.getAttribute(attribute) ?? "").slice("~/".length)));
    }
  }
  return template.content;
}

function meta(index: Index, entry: Entry, note: Note): Content[] {
  const labels = labelsOf(entry, note);
  const of = (...sorts: string[]): Label[] => labels.filter(({ sort }) => sorts.includes(sort));
  const group = (lead: string, members: Label[]): HTMLElement[] =>
    members.length === 0 ? [] : [element("span", {}, lead, ...commas(members.map((label) => link(label.path, labelText(label)))))];
  const release = entry.due ?? at(index.releases, entry.release);
  return [
    ...(entry.group === "action" ? [element("span", { class: "badge action" }, text("action_required"))] : []),
    ...of("kind").map(({ path, name }) => link(path, name, { class: "kind" })),
    ...group("", of("pr")),
    ...group("", of("author")),
    ...group(`${text("sig")} `, of("sig")),
    ...group("", of("ticket", "component")),
    link(`${release.path}#${encodeURIComponent(note.id)}`, release.version, { class: "permalink" }),
  ].flatMap((part) => [part, " "]);
}

/** What a list of entries is drawn with. */
export interface Drawing {
  index: Index;
  /** The version of the target. */
  To: string;
  touches: (entry: Entry) => Touch[];
  /** Why an entry could not be checked, if it could not. */
  unchecked: (entry: Entry) => string | undefined;
}

function releaseRemark(index: Index, key: string, release: number, attributes: Record<string, string> = {}): HTMLElement {
  const { path, version } = at(index.releases, release);
  return link(path, text(key, { Version: version }), attributes);
}

function noteRow(index: Index, entry: Entry, note: Note): Element {
  const own = entry.file.markup?.[note.id];
  if (own !== undefined) {
    const printed = fragmentOf(own);
    const isItem = printed.children.length === 1 && printed.firstElementChild?.matches("li");
    return (isItem ? printed.firstElementChild : null) ?? element("li", {}, printed);
  }
  return element(
    "li",
    { class: "note", "data-kind": labelsOf(entry, note).find(({ sort }) => sort === "kind")?.slug ?? "" },
    element("div", { class: "note-text" }, fragmentOf(at(entry.file.texts, note.text))),
    element("p", { class: "note-meta" }, ...meta(index, entry, note)),
  );
}

/** As in "Removed for CronJob". */
export function stageText(stage: string, scopes: string[]): string {
  return [text(`stage_${stage}`), ...(scopes.length > 0 ? [text("stage_for", { Scopes: scopes.join(", ") })] : [])].join(" ");
}

function recordRow(index: Index, entry: Entry, record: RecordedStage): Element {
  const { label, stage = "", scopes } = at(subjectsOf(entry), 0);
  const details = [stageText(stage, scopes)];
  if (record.default) details.push(text(`stage_${record.locked ? "locked" : "default"}_${record.default}`));
  if (record.replacement) details.push(text("stage_use", { Name: record.replacement }));
  const { path, version } = at(index.releases, entry.release);
  const words = element("p", {}, element("code", {}, link(label.path, label.name)), `: ${details.join("; ")}`);
  const source = element("span", {}, text("stage_recorded", { File: record.file }));
  return element(
    "li",
    { class: "note", "data-note": record.id },
    element("div", { class: "note-text" }, words),
    element("p", { class: "note-meta" }, source, " ", link(path, version, { class: "permalink" })),
  );
}

function isFiledAs(entry: Entry, kind: string): boolean {
  return labelsOf(entry, at(entry.notes, 0)).some(({ sort, slug }) => sort === "kind" && slug === kind);
}

function remarks({ index, To, unchecked }: Drawing, entry: Entry, backInKey: string): Content[] {
  const { effect, change, backIn, notes, revert } = entry;
  const said: Content[] = [];
  if (effect && change && !isFiledAs(entry, kindOfEffect[effect])) said.push(text(`effect_${effect}`));
  if (entry.due) said.push(releaseRemark(index, "upgrade_due", entry.release));
  if (backIn !== undefined) said.push(releaseRemark(index, backInKey, backIn, { class: "back-in" }));
  if (notes[0]?.unconfirmed) said.push(text("prerelease_only"));
  if (entry.commit) said.push(text("confirmed_by_git", { Commit: entry.commit }));
  else if (change?.inferred) said.push(text("upgrade_inferred"));
  if (revert) {
    const { path, version } = at(index.releases, revert.release);
    const words = text(revert.partial ? "partly_reverted_in" : "reverted_in", { Version: version });
    said.push(link(`${path}#${encodeURIComponent(revert.note)}`, words, { class: "reverted" }));
    if (!entry.undone) said.push(text("revert_elsewhere", { To }));
  }
  const reason = unchecked(entry);
  return reason ? [...said, text(`unchecked_${reason}`)] : said;
}

function touchRow({ name, stage, places, unsure }: Touch): HTMLElement {
  const maxPlaces = 10;
  const shown = places.length > maxPlaces ? [...places.slice(0, maxPlaces), "…"] : places;
  return element(
    "li",
    { class: "upgrade-touch", "data-stage": stage ?? "" },
    `${text(unsure ? "uses_you_may_use" : "uses_you_use")} `,
    element("code", {}, name),
    " ",
    ...(stage ? [element("span", { class: `badge ${stage}` }, text(`stage_${stage}`)), " "] : []),
    element("span", { class: "upgrade-places" }, shown.join(", ")),
  );
}

/** A list item for each note of an entry, one for what must be said about them, and one for each name that it touches. */
export function entryRows(drawing: Drawing, entry: Entry, backInKey: string): Element[] {
  const rows = entry.notes.map((note, i) => {
    const row = noteRow(drawing.index, entry, note);
    row.setAttribute("data-note", note.id);
    row.classList.toggle("note-more", i > 0);
    return row;
  });
  if (entry.record) rows.push(recordRow(drawing.index, entry, entry.record));
  const said = remarks(drawing, entry, backInKey);
  if (said.length > 0) rows.push(element("li", { class: "remarks" }, ...commas(said)));
  return [...rows, ...drawing.touches(entry).map(touchRow)];
}

function advisoryRemarks({ index, To }: Drawing, { advisory, release, backIn, fixedIn, outgrown }: AdvisoryItem): Content[] {
  const { path, version } = at(index.releases, release);
  if (backIn !== undefined) return [link(path, version), releaseRemark(index, "back_in", backIn, { class: "back-in" })];
  if (advisory.fixes.length === 0) return [text("advisory_unfixed")];
  if (outgrown) return [releaseRemark(index, "fixed_in", release), text("advisory_outgrown", { To })];
  if (!fixedIn) return [link(path, version)];
  const fix =
    fixedIn.release === undefined ? text("fixed_in", { Version: fixedIn.version }) : releaseRemark(index, "fixed_in", fixedIn.release);
  return advisory.presumed ? [fix, text("advisory_presumed")] : [fix];
}

export function advisoryBox(drawing: Drawing, item: AdvisoryItem): HTMLElement {
  const { id, title, path, rating } = item.advisory;
  const badge = rating ? [element("span", { class: `badge ${rating.toLowerCase()}` }, rating), " "] : [];
  const releases = element("span", { class: "quiet" }, ...commas(advisoryRemarks(drawing, item)));
  return element(
    "article",
    { class: "advisory", "data-advisory": id },
    element("p", { class: "advisory-name" }, link(path, id || title), " ", ...badge, releases),
    element("p", { class: "advisory-title" }, title),
  );
}
