// What a reader must know before the list: the direction, the way, and whether the target is a good one.
import { element } from "../lib/dom";
import { text } from "../lib/site";
import type { Part, Upgrade } from "./compare";
import { at, type Index } from "./data";
import { isEmpty, narrowed, type Filter } from "./filter";
import { commas, link } from "./note";

export function size({ advisories, items }: Part): number {
  return advisories.length + items.length;
}

export function title(index: Index, { from, to, downgrade }: Upgrade): string {
  return text(downgrade ? "upgrade_heading_down" : "upgrade_between", { From: at(index.releases, from).version, To: at(index.releases, to).version });
}

/** The line of the live region. */
export function shownCount({ from, to, gained, lost, unknown }: Upgrade, filter: Filter): string {
  if (from === to) return text("upgrade_same");
  const parts = [gained, lost, unknown];
  if (isEmpty(filter)) {
    return text(size(unknown) > 0 ? "upgrade_totals_unknown" : "upgrade_totals", { Gained: size(gained), Lost: size(lost), Unknown: size(unknown) });
  }
  const total = (some: Part[]): number => some.reduce((sum, part) => sum + size(part), 0);
  return text("upgrade_shown", { Shown: total(parts.map((part) => narrowed(part, filter))), Count: total(parts) });
}

/** addressOf gives the address of the same comparison with another target. */
export function overview(index: Index, upgrade: Upgrade, addressOf: (target: string) => string): HTMLElement[] {
  const [from, to] = [at(index.releases, upgrade.from), at(index.releases, upgrade.to)];
  const names = { From: from.version, To: to.version };
  const banner = (name: string, ...content: (Node | string)[]): HTMLElement => element("p", { class: `banner warning upgrade-${name}` }, ...content);
  const made: HTMLElement[] = [element("h2", {}, title(index, upgrade))];
  if (upgrade.downgrade) {
    const swapped = `?${new URLSearchParams({ from: to.version, to: from.version }).toString()}`;
    made.push(banner("downgrade", text("upgrade_is_downgrade", names), " ", element("a", { href: swapped }, text("upgrade_swap", names))));
  }
  if (to.yanked) made.push(banner("yanked", text("upgrade_target_yanked", names)));
  if (to.upcoming) made.push(banner("upcoming", text("upgrade_target_upcoming", names)));
  if (upgrade.safeTarget !== undefined) {
    const { version } = at(index.releases, upgrade.safeTarget);
    made.push(banner("safe", text("safe_target"), " ", element("a", { href: addressOf(version) }, version)));
  }
  if (upgrade.passed.length > 0) {
    const links = commas(upgrade.passed.map(({ name, path }) => link(path, name)));
    made.push(element("p", { class: "upgrade-fact upgrade-passed" }, text("upgrade_passed"), " ", ...links));
  }
  if (upgrade.backported > 0) {
    const values = { ...names, Count: upgrade.backported, Inferred: upgrade.backportedInferred };
    made.push(element("p", { class: "upgrade-fact upgrade-backported" }, text("upgrade_backported", values)));
  }
  return made;
}
