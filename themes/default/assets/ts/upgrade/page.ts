// Keeps the picker, the URL and the result in step.
import { opensElsewhere } from "../lib/controls";
import { all, element } from "../lib/dom";
import { loadData, retryPastCache, text } from "../lib/site";
import { targetOf, unfold } from "../page/folds";
import { Route, type Upgrade } from "./compare";
import { at, type Index } from "./data";
import { filtered, readFilter } from "./filter";
import { filterForm } from "./filter-form";
import { findDeployed, nearest, type Found } from "./find";
import { loadSeries } from "./load";
import { manualChanges } from "./manual-changes";
import type { Use } from "./scan";
import { sections } from "./sections";
import { narrowing, overview, shownCount, title } from "./summary";
import { fromQuery, toQuery, Usage } from "./uses";
import { UsesForm } from "./uses-form";

const ends = ["from", "to"] as const;
type End = (typeof ends)[number];

export class UpgradePage {
  private readonly status = element("p", { class: "upgrade-status", role: "status" });
  private readonly siteTitle = document.title;
  private readonly path: string;
  private readonly usesForm: UsesForm;
  /** The uses with their places, which the URL does not hold. */
  private scanned: Use[] = [];
  /** Counts the comparisons begun, so that a slow one cannot replace a later one. */
  private turn = 0;
  private shownQuery = "";
  /** Draws the lists of the current comparison again, as the URL narrows them. */
  private narrow: (() => void) | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly form: HTMLFormElement,
    private readonly result: HTMLElement,
  ) {
    this.path = root.dataset["path"] ?? "upgrade/";
    this.usesForm = new UsesForm(`${this.path}data/names.js`, (uses) => {
      this.scanned = uses ?? [];
      this.refine({ uses: uses ? toQuery(uses) : "" });
    });
  }

  start(): void {
    this.result.before(this.usesForm.box, this.status);
    this.usesForm.start(this.root);
    const pick = (event: Event): void => {
      event.preventDefault();
      const query = queryWith(this.picked());
      if (query !== location.search) history.pushState(null, "", query);
      void this.show();
    };
    this.form.addEventListener("change", pick);
    this.form.addEventListener("submit", pick);
    window.addEventListener("popstate", () => {
      if (location.search === this.shownQuery) return; // only the fragment has changed
      this.form.reset();
      void this.show();
    });
    window.addEventListener("beforeprint", () => {
      for (const more of all(".upgrade-more", this.result)) more.click();
    });
    void this.show();
  }

  private select(end: End): HTMLSelectElement {
    return this.form.elements.namedItem(end) as HTMLSelectElement;
  }

  private picked(): Record<End, string> {
    return { from: this.select("from").value, to: this.select("to").value };
  }

  /** A version that the picker does not offer gets an option for as long as it is chosen. */
  private choose(end: End, version: string): void {
    const select = this.select(end);
    select.querySelector(":scope > option")?.remove();
    if (![...select.options].some(({ value }) => value === version)) select.prepend(element("option", { value: version }, version));
    select.value = version;
  }

  /** Narrows the plan further or less, without a step in the browser's history. */
  private refine(values: Record<string, string>): void {
    history.replaceState(null, "", queryWith({ ...this.picked(), ...values }));
    this.shownQuery = location.search;
    this.narrow?.();
  }

  private async show(): Promise<void> {
    const turn = ++this.turn;
    const query = new URLSearchParams(location.search);
    // Before anything can fail, so that Compare tries the URL's versions again and not the picker's first ones.
    for (const end of ends) this.choose(end, query.get(end) || this.select(end).value);
    this.shownQuery = location.search;
    this.narrow = undefined;
    this.result.setAttribute("aria-busy", "true");
    this.status.textContent = text("upgrade_loading");
    let draw: () => void;
    try {
      const typed = this.picked();
      draw = await retryPastCache(`${this.path}data/index.js`, async (path) => this.prepare(await loadData<Index>(path), typed));
    } catch {
      draw = (): void => {
        this.say(text("upgrade_failed"));
      };
    }
    if (turn !== this.turn) return;
    draw();
    this.result.setAttribute("aria-busy", "false");
    const target = targetOf(location.hash);
    if (target) unfold(target);
    target?.scrollIntoView();
  }

  /** Loads what a comparison needs, and returns how to draw it. */
  private async prepare(index: Index, typed: Record<End, string>): Promise<() => void> {
    const found = { from: findDeployed(index, typed.from), to: findDeployed(index, typed.to) };
    const adoptBoth = (): HTMLElement[] => ends.flatMap((end) => this.adopt(index, end, typed[end], found[end]));
    if (!found.from || !found.to) {
      return (): void => {
        const end = found.from ? "to" : "from";
        adoptBoth();
        this.suggest(index, end, typed[end]);
      };
    }
    const route = new Route(index, found.from.release, found.to.release);
    const withOwnNotes = this.root.hasAttribute("data-own-notes");
    const files = new Map(await Promise.all(route.involved().map((series) => loadSeries(index, series, withOwnNotes))));
    return (): void => {
      this.draw(index, route.compare(files), adoptBoth());
    };
  }

  /** Shows in the picker the release that was found, and returns a banner if it rests on an assumption. */
  private adopt(index: Index, end: End, typed: string, found: Found | undefined): HTMLElement[] {
    if (!found) return [];
    const values = { Typed: typed.replace(" ", "+"), Version: at(index.releases, found.release).version };
    this.choose(end, found.assumption ? values.Typed : values.Version);
    return found.assumption ? [element("p", { class: "banner info upgrade-assumed" }, text(found.assumption, values))] : [];
  }

  private say(message: string, ...content: Node[]): void {
    document.title = this.siteTitle;
    this.status.textContent = message;
    this.status.classList.add("upgrade-problem");
    this.result.replaceChildren(...content);
  }

  private suggest(index: Index, end: End, typed: string): void {
    const links = nearest(index, typed).map((release) => {
      const { version } = at(index.releases, release);
      return element("li", {}, element("a", { href: queryWith({ [end]: version }) }, version));
    });
    const list = element("ul", { class: "chips upgrade-nearest" }, ...links);
    this.say(text("upgrade_no_release", { Version: typed }), element("p", {}, text("upgrade_nearest")), list);
  }

  /** What the URL says is used, with the places if they are of the files in the form. */
  private usage(): Usage | undefined {
    const names = new URLSearchParams(location.search).get("uses");
    const uses = names === toQuery(this.scanned) ? this.scanned : fromQuery(names);
    return uses && new Usage(uses);
  }

  private draw(index: Index, upgrade: Upgrade, assumptions: HTMLElement[]): void {
    const head = element("div", { class: "upgrade-overview" });
    const body = element("div", { class: "upgrade-sections" });
    this.narrow = (): void => {
      const [filter, usage] = [readFilter(location.search), this.usage()];
      const passing = filtered(upgrade, filter);
      const shown = usage?.narrow(passing) ?? passing;
      head.replaceChildren(...overview(index, upgrade, (from, to, words) => this.linkTo({ from, to }, words)), ...assumptions);
      body.replaceChildren(...narrowing(upgrade, shown, filter, usage), ...sections(index, upgrade, shown, usage));
      this.status.textContent = shownCount(upgrade, shown);
      this.usesForm.showNarrowed(usage !== undefined);
    };
    const filters = filterForm(upgrade, readFilter(location.search), (filter) => {
      this.refine(filter);
    });
    document.title = `${title(index, upgrade)} · ${this.siteTitle}`;
    this.status.classList.remove("upgrade-problem");
    const manual = manualChanges(this.root, at(index.releases, upgrade.from).version, at(index.releases, upgrade.to).version);
    this.result.replaceChildren(head, ...filters, body, ...manual);
    this.narrow();
  }

  /** A plain click stays in the page, which keeps the reader's files. */
  private linkTo(versions: Record<End, string>, words: string): HTMLElement {
    const made = element("a", { href: queryWith(versions) }, words);
    made.addEventListener("click", (event) => {
      if (opensElsewhere(event)) return;
      event.preventDefault();
      history.pushState(null, "", made.href);
      void this.show();
    });
    return made;
  }
}

/** The current URL with other values. An empty one is left out. */
function queryWith(values: Record<string, string>): string {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(values)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return `?${query.toString()}`;
}
