// The lists of an upgrade. What will break leads, and what is unknown comes last.
import { count } from "../lib/controls";
import { element } from "../lib/dom";
import { text } from "../lib/site";
import { unfold } from "../page/folds";
import type { AdvisoryItem } from "./advisories";
import type { Plan, Upgrade } from "./compare";
import { at, type Dependency, type Index } from "./data";
import { holds, lastStages, type Entry, type Named } from "./entry";
import { advisoryBox, entryRows, link, stageText, type Drawing } from "./note";
import type { Usage } from "./uses";

/** So many changes of a section are drawn at once: thousands would make typing a filter slow. */
const firstShown = 300;

interface Section {
  key: string;
  entries?: Entry[];
  advisories?: AdvisoryItem[];
  /** The releases whose notes cannot be checked. */
  gaps?: number[];
  explanation?: string;
}

/** The subjects of one sort that a plan names. */
interface Sort {
  slug: string;
  title: string;
  named: Named[];
}

/** plan is the upgrade as it is narrowed, and usage what it is narrowed to. */
export function sections(index: Index, upgrade: Upgrade, plan: Plan, usage: Usage | undefined): HTMLElement[] {
  const unchecked = new Set([...plan.touching, ...plan.gained].filter((entry) => usage?.unchecked(entry)));
  const drawing: Drawing = {
    index,
    To: at(index.releases, upgrade.to).version,
    touches: (entry) => usage?.touches(entry) ?? [],
    unchecked: (entry) => (unchecked.has(entry) ? usage?.unchecked(entry) : undefined),
  };
  const group = (key: string): Section => ({ key, entries: plan.gained.filter((entry) => entry.group === key && !unchecked.has(entry)) });
  const { fixed, open, lost, unknown } = plan.advisories;
  const whyLost = upgrade.downgrade ? "upgrade_lost_going_down" : "group_lost_explained";
  const lists: Section[] = [
    { key: "touching", entries: plan.touching.filter((entry) => !unchecked.has(entry)) },
    { key: "unchecked", entries: [...unchecked], gaps: upgrade.gaps, explanation: "group_unchecked_explained" },
    { key: "lost", entries: plan.lost, advisories: lost, explanation: whyLost },
    group("action"),
    group("removal"),
    { key: "open", advisories: open, explanation: "group_open_explained" },
    { ...group("security"), advisories: fixed },
    { key: "bypassed", entries: plan.bypassed, explanation: "group_bypassed_explained" },
    group("api"),
    group("other"),
    { key: "unknown", entries: plan.unknown, advisories: unknown, explanation: "group_unknown_explained" },
    { key: "confirmed", entries: plan.confirmed, explanation: "group_confirmed_explained" },
  ];
  const used = new Set(plan.touching.flatMap((entry) => drawing.touches(entry).map(({ name }) => name)));
  const named = usage ? lastStages(plan.touching).filter(({ label }) => used.has(label.name)) : lastStages(plan.gained);
  const sorts = index.sorts.map(({ slug, title }) => ({
    slug,
    title: title ?? text(`index_${slug}`),
    named: named.filter(({ label }) => label.sort === slug),
  }));
  const made = [
    ...lists.flatMap((list) => section(drawing, list)),
    ...sorts.flatMap(subjects),
    ...dependencies(plan.dependencies),
  ];
  return [...(usage ? [] : breaking(plan, sorts)), ...(made.length > 1 ? [contents(made)] : []), ...made];
}

/** How much needs a look before the upgrade, and the names that it takes away. */
function breaking({ gained, lost, advisories }: Plan, sorts: Sort[]): HTMLElement[] {
  const action = gained.filter((entry) => entry.group === "action" && holds(entry));
  const removals = gained.filter((entry) => entry.group === "removal" && entry.effect === "removed" && holds(entry));
  const counts: [string, string, number][] = [
    ["action", "breaking_action", action.length],
    ["removal", "breaking_removals", removals.length],
    ["lost", "breaking_lost", lost.length + advisories.lost.length],
    ["open", "breaking_open", advisories.open.length],
  ];
  const links = counts
    .filter(([, , Count]) => Count > 0)
    .map(([id, key, Count]) => element("li", {}, element("a", { href: `#${id}` }, text(key, { Count }))));
  const removed = sorts.flatMap(({ title, named }) => {
    const names = named.filter(({ stage }) => stage === "removed").map((name) => chip(name, name.scopes.join(", ")));
    return names.length > 0 ? [element("dt", {}, title), element("dd", {}, element("ul", {}, ...names))] : [];
  });
  if (links.length + removed.length === 0) return [];
  const made = element("section", { id: "breaking", class: "section urgent" }, element("h3", {}, text("breaking")));
  if (links.length > 0) made.append(element("ul", { class: "upgrade-counts" }, ...links));
  if (removed.length > 0) {
    made.append(element("p", { class: "quiet" }, text("breaking_names")), element("dl", { class: "upgrade-removed" }, ...removed));
  }
  return [made];
}

/** A link to each section, with its count. */
function contents(made: HTMLElement[]): HTMLElement {
  const links = made.map((section) => {
    const title = section.querySelector("h3")?.firstChild?.textContent ?? "";
    const anchor = element("a", { href: `#${section.id}` }, title);
    anchor.addEventListener("click", () => {
      unfold(section);
    });
    return element("li", {}, anchor, " ", element("span", {}, section.querySelector(".count")?.textContent ?? ""));
  });
  return element("nav", { "aria-label": text("contents") }, element("ul", { class: "chips" }, ...links));
}

function section(drawing: Drawing, { key, entries = [], advisories = [], gaps = [], explanation }: Section): HTMLElement[] {
  if (entries.length + advisories.length + gaps.length === 0) return [];
  const made = element("section", { id: key, class: ["touching", "unchecked", "lost", "action"].includes(key) ? "section urgent" : "section" });
  made.append(element("h3", {}, text(`group_${key}`), " ", count(entries.length + advisories.length + gaps.length)));
  if (explanation) made.append(element("p", { class: "quiet" }, text(explanation)));
  made.append(...advisories.map((item) => advisoryBox(drawing, item)));
  const backInKey = key === "bypassed" ? "fixed_in" : "back_in";
  if (entries.length > 0) made.append(...list(entries, (entry) => entryRows(drawing, entry, backInKey)));
  if (gaps.length > 0) made.append(element("ul", { class: "upgrade-gaps" }, ...gaps.map((release) => gapRow(drawing.index, release))));
  return [made];
}

function gapRow(index: Index, release: number): HTMLElement {
  const { path, version, gap = "" } = at(index.releases, release);
  return element("li", {}, link(path, version), `: ${text(`unchecked_${gap}`)}`);
}

function list(entries: Entry[], rows: (entry: Entry) => Element[]): HTMLElement[] {
  const notes = element("ul", { class: "notes" }, ...entries.slice(0, firstShown).flatMap(rows));
  if (entries.length <= firstShown) return [notes];
  const more = element("button", { type: "button", class: "upgrade-more" }, text("upgrade_more", { Count: entries.length - firstShown }));
  more.addEventListener("click", () => {
    const last = notes.lastElementChild;
    for (const entry of entries.slice(firstShown)) notes.append(...rows(entry));
    if (document.activeElement === more) last?.nextElementSibling?.querySelector("a")?.focus();
    more.remove();
  });
  return [notes, more];
}

function fold(id: string, title: string, amount: number, content: HTMLElement): HTMLElement[] {
  if (amount === 0) return [];
  const summary = element("summary", {}, element("h3", {}, title), " ", count(amount));
  return [element("section", { id, class: "section" }, element("details", {}, summary, content))];
}

function chip({ label, stage }: Named, remark: string): HTMLElement {
  const after = remark ? [" ", element("span", {}, remark)] : [];
  return element("li", { "data-stage": stage ?? "" }, link(label.path, label.name), ...after);
}

function subjects({ slug, title, named }: Sort): HTMLElement[] {
  const chips = named.map((name) => chip(name, name.stage ? stageText(name.stage, name.scopes) : ""));
  return fold(`subjects-${slug}`, title, chips.length, element("ul", { class: "chips" }, ...chips));
}

function dependencies(moves: Dependency[]): HTMLElement[] {
  const row = (cell: "th" | "td", ...cells: (Node | string)[]): HTMLElement =>
    element("tr", {}, ...cells.map((content) => element(cell, {}, content)));
  const rows = moves.map(({ name, path, from, to }) => row("td", path ? link(path, name) : name, from || "—", to || "—"));
  const table = element(
    "table",
    { class: "data dependency-table" },
    element("thead", {}, row("th", text("dependency"), text("from"), text("to"))),
    element("tbody", {}, ...rows),
  );
  return fold("dependencies", text("section_dependencies"), moves.length, table);
}
