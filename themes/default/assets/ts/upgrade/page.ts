// Keeps the picker, the address and the result in step.
import { all, element } from "../lib/dom";
import { loadData, text } from "../lib/site";
import { Route } from "./compare";
import { at, type Index, type Series, type SeriesFile } from "./data";
import { filterForm, readFilter } from "./filter";
import { find, nearest } from "./find";
import { sections } from "./sections";
import { overview, shownCount, title } from "./summary";

const ends = ["from", "to"] as const;
type End = (typeof ends)[number];

/** The files in the browser's cache are of two builds, and cannot be read together. */
class StaleData extends Error {}

export class UpgradePage {
  private readonly status = element("p", { class: "upgrade-status", role: "status" });
  private readonly siteTitle = document.title;
  /** Counts the comparisons begun, so that a slow one cannot replace a later one. */
  private turn = 0;
  private shownQuery = "";

  constructor(
    private readonly path: string,
    private readonly form: HTMLFormElement,
    private readonly result: HTMLElement,
  ) {}

  start(): void {
    this.result.before(this.status);
    const pick = (event: Event): void => {
      event.preventDefault();
      const address = this.addressWith({ from: this.select("from").value, to: this.select("to").value });
      if (address !== location.search) history.pushState(null, "", address);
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

  private addressWith(values: Record<string, string>): string {
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(values)) {
      if (value) query.set(name, value);
      else query.delete(name);
    }
    return `?${query.toString()}`;
  }

  private async show(): Promise<void> {
    const turn = ++this.turn;
    this.shownQuery = location.search;
    this.result.setAttribute("aria-busy", "true");
    this.status.textContent = text("upgrade_loading");
    let draw: () => void;
    try {
      draw = await this.prepare();
    } catch (error) {
      draw = (): void => {
        this.say(text(error instanceof StaleData ? "upgrade_stale" : "upgrade_failed"));
      };
    }
    if (turn !== this.turn) return;
    draw();
    this.result.setAttribute("aria-busy", "false");
    if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }

  /** Loads what the address asks for, and returns how to draw it. */
  private async prepare(): Promise<() => void> {
    const query = new URLSearchParams(location.search);
    const typed = { from: query.get("from") || this.select("from").value, to: query.get("to") || this.select("to").value };
    const index = await loadData<Index>(`${this.path}data/index.js`);
    const [from, to] = ends.map((end) => find(index, typed[end]));
    if (from === undefined || to === undefined) {
      return (): void => {
        this.choose(index, { from, to });
        const end = from === undefined ? "from" : "to";
        this.suggest(index, end, typed[end]);
      };
    }
    const route = new Route(index, from, to);
    const files = new Map(await Promise.all(route.involved().map((series) => loadSeries(index, series))));
    return (): void => {
      this.choose(index, { from, to });
      this.draw(index, route, files);
    };
  }

  private choose(index: Index, releases: Record<End, number | undefined>): void {
    for (const end of ends) {
      const release = releases[end];
      if (release === undefined) continue;
      const { version } = at(index.releases, release);
      const select = this.select(end);
      if (![...select.options].some(({ value }) => value === version)) select.prepend(element("option", {}, version));
      select.value = version;
    }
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
      return element("li", {}, element("a", { href: this.addressWith({ [end]: version }) }, version));
    });
    const list = element("ul", { class: "chips upgrade-nearest" }, ...links);
    this.say(text("upgrade_no_release", { Version: typed }), element("p", {}, text("upgrade_nearest")), list);
  }

  private draw(index: Index, route: Route, files: Map<Series, SeriesFile>): void {
    const upgrade = route.compare(files);
    const body = element("div", { class: "upgrade-sections" });
    const narrow = (): void => {
      const filter = readFilter(location.search);
      body.replaceChildren(...sections(index, upgrade, filter));
      this.status.textContent = shownCount(upgrade, filter);
    };
    const filters = filterForm(upgrade, readFilter(location.search), (filter) => {
      const pair = { from: this.select("from").value, to: this.select("to").value };
      history.replaceState(null, "", this.addressWith({ ...pair, ...filter }));
      this.shownQuery = location.search;
      narrow();
    });
    document.title = `${title(index, upgrade)} · ${this.siteTitle}`;
    this.status.classList.remove("upgrade-problem");
    this.result.replaceChildren(...overview(index, upgrade, (to) => this.addressWith({ from: this.select("from").value, to })), ...filters, body);
    narrow();
  }
}

async function loadSeries(index: Index, series: Series): Promise<[Series, SeriesFile]> {
  const file = await loadData<SeriesFile>(`${series.file}?${index.stamp}`);
  if (file.stamp !== index.stamp) throw new StaleData();
  return [series, file];
}
