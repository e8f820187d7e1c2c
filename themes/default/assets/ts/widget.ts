// <annals-news>: a "What's new" button for another site, with a count of unread releases and a panel of the newest.
import strings from "annals:strings";
import styles from "annals:widget-styles";
import { element } from "./lib/dom";
import { loadItems, root, Seen, type Item } from "./widget/feed";

const defaultLimit = 5;
/** How many releases are remembered as seen: enough for a widget whose limit grows, or a release that is withdrawn. */
const remembered = 100;
/** Pixels between the panel and the button, or the window's edge. */
const gap = 8;

const word = (key: string): string => strings[key] as string;

function article({ url, title, summary, date_published: date, _annals }: Item, isNew: boolean): HTMLElement {
  const target = new URL(url, root);
  const header = element("header", {}, element("a", { href: /^https?:$/.test(target.protocol) ? target.href : root }, title));
  if (isNew) header.append(element("b", {}, word("widget_new")));
  if (date) {
    const day = new Date(date).toLocaleDateString(word("language"), { dateStyle: "medium", timeZone: "UTC" });
    header.append(element("time", { datetime: date }, day));
  }
  const notes = _annals?.notes?.map((note) => element("li", {}, note));
  return element("article", {}, header, summary ? element("p", {}, summary) : notes ? element("ul", {}, ...notes) : "");
}

class News extends HTMLElement {
  readonly #count = element("span", { part: "count", hidden: "" });
  readonly #button = element("button", { part: "button", popovertarget: "panel" }, element("slot", {}, word("widget_title")), this.#count);
  // As a popover it lies above the whole page, and the browser closes it on Escape or a click outside.
  readonly #panel = element("div", { id: "panel", part: "panel", popover: "", role: "dialog", "aria-label": word("widget_title") });
  #seen = new Seen("");

  constructor() {
    super();
    // Unlike a style element, such a sheet passes the content policy of the site around it.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#button, this.#panel);
    this.#panel.lang = word("language");
    this.#panel.addEventListener("beforetoggle", (event) => {
      if (event.newState === "open") void this.#open();
      else if (shadow.activeElement) this.#button.focus(); // Chromium does not return the focus within a shadow root
    });
  }

  connectedCallback(): void {
    this.#seen = new Seen(this.getAttribute("product") ?? "");
    addEventListener("scroll", this.#place, true);
    addEventListener("resize", this.#place);
    this.#releases().then(
      (items) => {
        this.#showCount(this.#newest(items).filter((item) => !this.#seen.has(item)).length);
      },
      () => undefined, // the panel reports it
    );
  }

  disconnectedCallback(): void {
    removeEventListener("scroll", this.#place, true);
    removeEventListener("resize", this.#place);
  }

  /** Pre-releases are left out, unless they are asked for or there is nothing else. */
  async #releases(): Promise<Item[]> {
    const product = this.getAttribute("product");
    const items = (await loadItems()).filter((item) => !item._annals?.yanked && (!product || item._annals?.product === product));
    const stable = items.filter((item) => !item._annals?.prerelease);
    return stable.length === 0 || this.hasAttribute("prereleases") ? items : stable;
  }

  #newest(items: Item[]): Item[] {
    const limit = Number(this.getAttribute("limit"));
    return items.slice(0, limit >= 1 ? Math.min(limit, remembered) : defaultLimit);
  }

  #showCount(count: number): void {
    this.#count.hidden = count === 0;
    this.#count.replaceChildren(String(count), element("span", { class: "unseen" }, ` ${word("widget_unread")}`));
  }

  async #open(): Promise<void> {
    const show = (...parts: Node[]): void => {
      this.#panel.replaceChildren(...parts, element("a", { href: root }, word("widget_all")));
    };
    const say = (key: string): void => {
      show(element("p", { role: "status" }, word(key)));
    };
    say("widget_loading");
    requestAnimationFrame(this.#place);
    try {
      const items = await this.#releases();
      if (items.length === 0) say("widget_none");
      else show(...this.#newest(items).map((item) => article(item, !this.#seen.has(item))));
      this.#seen.set(items.slice(0, remembered));
      this.#showCount(0);
    } catch {
      say("widget_failed");
    }
  }

  /** Puts the open panel below the button, or above it if there is more room, and inside the window. */
  readonly #place = (): void => {
    if (!this.#panel.matches(":popover-open")) return;
    const { top, bottom, left } = this.#button.getBoundingClientRect();
    const { style, offsetWidth } = this.#panel;
    const below = innerHeight - bottom >= top;
    const px = (length: number): string => `${length}px`;
    const start = px(Math.max(gap, Math.min(left, document.documentElement.clientWidth - offsetWidth - gap)));
    style.inset = below ? `${px(bottom + gap)} auto auto ${start}` : `auto auto ${px(innerHeight - top + gap)} ${start}`;
    style.maxHeight = px((below ? innerHeight - bottom : top) - 2 * gap);
  };
}

if (!customElements.get("annals-news")) customElements.define("annals-news", News);
