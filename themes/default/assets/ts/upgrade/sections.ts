// The lists of an upgrade: what is lost first, since it may change the choice of target, and what is unknown last.
import { element } from "../lib/dom";
import { text } from "../lib/site";
import { changedSubjects, type Item, type Part, type Upgrade } from "./compare";
import type { Dependency, Index } from "./data";
import { narrowed, type Filter } from "./filter";
import { advisoryBox, changeRows, link } from "./note";
import { size } from "./summary";

const groups = ["action", "security", "removal", "api", "other"];

/** So many changes of a section are drawn at once: thousands would make typing a filter slow. */
const firstShown = 300;

export function sections(index: Index, upgrade: Upgrade, filter: Filter): HTMLElement[] {
  const gained = narrowed(upgrade.gained, filter);
  const ofGroup = (key: string): Part => ({
    advisories: key === "security" ? gained.advisories : [],
    items: gained.items.filter(({ change }) => change.group === key),
  });
  const made = [
    ...section(index, "lost", narrowed(upgrade.lost, filter), text(upgrade.downgrade ? "upgrade_lost_going_down" : "group_lost_explained")),
    ...groups.flatMap((key) => section(index, key, ofGroup(key), "")),
    ...section(index, "unknown", narrowed(upgrade.unknown, filter), text("group_unknown_explained")),
    ...index.sorts.flatMap(({ slug, title }) => subjects(gained.items, slug, title ?? text(`index_${slug}`))),
    ...dependencies(upgrade.dependencies),
  ];
  return made.length > 1 ? [contents(made), ...made] : made;
}

/** A link to each section, with its count. */
function contents(made: HTMLElement[]): HTMLElement {
  const links = made.map((section) => {
    const title = section.querySelector("h3")?.firstChild?.textContent ?? "";
    const amount = element("span", {}, section.querySelector(".count")?.textContent ?? "");
    return element("li", {}, element("a", { href: `#${section.id}` }, title), " ", amount);
  });
  return element("nav", { "aria-label": text("contents") }, element("ul", { class: "chips" }, ...links));
}

function count(value: number): HTMLElement {
  return element("span", { class: "count" }, String(value));
}

function section(index: Index, key: string, part: Part, explanation: string): HTMLElement[] {
  if (size(part) === 0) return [];
  const made = element("section", { id: key, class: key === "lost" || key === "action" ? "section urgent" : "section" });
  made.append(element("h3", {}, text(`group_${key}`), " ", count(size(part))));
  if (explanation) made.append(element("p", { class: "quiet" }, explanation));
  made.append(...part.advisories.map((item) => advisoryBox(index, item)));
  if (part.items.length > 0) made.append(...list(index, part.items));
  return [made];
}

function list(index: Index, items: Item[]): HTMLElement[] {
  const notes = element("ul", { class: "notes" }, ...items.slice(0, firstShown).flatMap((item) => changeRows(index, item)));
  if (items.length <= firstShown) return [notes];
  const more = element("button", { type: "button", class: "upgrade-more" }, text("upgrade_more", { Count: items.length - firstShown }));
  more.addEventListener("click", () => {
    const last = notes.lastElementChild;
    for (const item of items.slice(firstShown)) notes.append(...changeRows(index, item));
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

function subjects(items: Item[], sort: string, title: string): HTMLElement[] {
  const chips = changedSubjects(items, sort).map(({ label, stage }) =>
    element("li", { "data-stage": stage ?? "" }, link(label.path, label.name), ...(stage ? [" ", element("span", {}, text(`stage_${stage}`))] : [])),
  );
  return fold(`subjects-${sort}`, title, chips.length, element("ul", { class: "chips" }, ...chips));
}

function dependencies(moves: Dependency[]): HTMLElement[] {
  const row = (cell: "th" | "td", ...cells: (Node | string)[]): HTMLElement => element("tr", {}, ...cells.map((content) => element(cell, {}, content)));
  const table = element(
    "table",
    { class: "data dependency-table" },
    element("thead", {}, row("th", text("dependency"), text("from"), text("to"))),
    element("tbody", {}, ...moves.map(({ name, path, from, to }) => row("td", path ? link(path, name) : name, from || "—", to || "—"))),
  );
  return fold("dependencies", text("section_dependencies"), moves.length, table);
}
