// What a reader must know before the list: the direction, the way, and whether the target is a good one.
import { element } from "../lib/dom";
import { text } from "../lib/site";
import { hasPassed } from "../page/end-of-life";
import { size, totals, type Plan, type Upgrade } from "./compare";
import { at, type Index, type Release } from "./data";
import { describeFilter, isEmpty, type Filter } from "./filter";
import { commas, link } from "./note";
import type { Usage } from "./uses";

export function title(index: Index, { from, to, downgrade }: Upgrade): string {
  const names = { From: at(index.releases, from).version, To: at(index.releases, to).version };
  return text(downgrade ? "upgrade_heading_down" : "upgrade_between", names);
}

/** The line of the live region. */
export function shownCount(upgrade: Upgrade, shown: Plan): string {
  if (upgrade.from === upgrade.to) return text("upgrade_same");
  if (shown !== upgrade) return text("upgrade_shown", { Shown: size(shown), Count: size(upgrade) });
  const counts = totals(upgrade);
  return text(counts.Unknown > 0 ? "upgrade_totals_unknown" : "upgrade_totals", counts);
}

function fact(name: string, ...content: (Node | string)[]): HTMLElement {
  return element("p", { class: `upgrade-fact upgrade-${name}` }, ...content);
}

function banner(name: string, ...content: (Node | string)[]): HTMLElement {
  return element("p", { class: `banner warning upgrade-${name}` }, ...content);
}

/** What a plan is narrowed by, in words that stay in print. */
export function narrowing(upgrade: Upgrade, shown: Plan, filter: Filter, usage: Usage | undefined): HTMLElement[] {
  const made = isEmpty(filter) ? [] : [fact("filtered", text("upgrade_filtered", { Filters: describeFilter(upgrade, filter) }))];
  if (usage) {
    const Names = usage.names().join(", ");
    const untouched = Names && shown.touching.length === 0 ? [text("uses_untouched")] : [];
    made.push(fact("used", [text(Names ? "uses_names" : "uses_no_names", { Names }), ...untouched, text("uses_no_source")].join(" ")));
  }
  if (shown !== upgrade) {
    const counts = { Changes: size(upgrade) - size(shown), Dependencies: upgrade.dependencies.length - shown.dependencies.length };
    made.push(fact("left-out", text("upgrade_left_out", counts)));
  }
  return made;
}

/** Makes a link to the same plan, with its filters, between other versions. */
type Linker = (from: string, to: string, words: string) => HTMLElement;

export function overview(index: Index, upgrade: Upgrade, linkTo: Linker): HTMLElement[] {
  const [from, to] = [at(index.releases, upgrade.from), at(index.releases, upgrade.to)];
  const names = { From: from.version, To: to.version };
  const made: HTMLElement[] = [element("h2", {}, title(index, upgrade))];
  if (upgrade.downgrade) {
    const swapped = linkTo(to.version, from.version, text("upgrade_swap", names));
    made.push(banner("downgrade", text("upgrade_is_downgrade", names), " ", swapped));
  }
  if (to.yanked) made.push(banner("yanked", text("upgrade_target_yanked", names)));
  if (to.upcoming) made.push(banner("upcoming", text("upgrade_target_upcoming", names)));
  if (isPastEndOfLife(to)) made.push(banner("end-of-life", text("upgrade_target_ended", names)));
  if (upgrade.safeTarget !== undefined) {
    const { version } = at(index.releases, upgrade.safeTarget);
    const Count = upgrade.unknown.length + upgrade.advisories.unknown.length;
    const unknown = Count > 0 ? [" (", element("a", { href: "#unknown" }, text("safe_target_unknown", { Count })), ")"] : [];
    made.push(banner("safe", text("safe_target"), " ", linkTo(from.version, version, version), ...unknown));
  }
  if (upgrade.passed.length > 0) {
    const links = commas(upgrade.passed.map(({ name, path }) => link(path, name)));
    made.push(fact("passed", text("upgrade_passed"), " ", ...links));
  }
  if (upgrade.backported > 0) {
    const values = { ...names, Count: upgrade.backported, Inferred: upgrade.backportedInferred };
    made.push(fact("backported", text("upgrade_backported", values)));
  }
  return [...made, fact("basis", basis(index, upgrade))];
}

function isPastEndOfLife({ endOfLife, support }: Release): boolean {
  return endOfLife ? hasPassed(endOfLife) : support === "ended";
}

/** What the plan rests on, and what it lacks. */
function basis(index: Index, { releases, to }: Upgrade): string {
  const { endOfLife, support } = at(index.releases, to);
  const data = Object.entries({ basis_advisories: index.hasAdvisories, basis_support: endOfLife ?? support });
  const words = (isThere: boolean): string[] => data.filter(([, value]) => !!value === isThere).map(([key]) => text(key));
  const [Has, Lacks] = [[text("basis_notes", { Count: releases }), ...(index.records ?? []), ...words(true)], words(false)];
  return text(Lacks.length > 0 ? "basis_lacking" : "basis", { Has: Has.join(", "), Lacks: Lacks.join(", ") });
}
