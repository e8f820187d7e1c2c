// Reads the site's feed.json, and remembers which of its releases the reader has seen.

/** What the widget uses of an item of JSON Feed 1.1. */
export interface Item {
  id: string;
  url: string;
  title: string;
  summary?: string;
  date_published?: string;
  _annals?: { product?: string; version: string; prerelease?: boolean; yanked?: boolean; notes?: string[] };
}

interface Feed {
  title: string;
  items: Item[];
}

/** The widget lies at the site's root, beside the feed. */
export const root = new URL(".", (document.currentScript as HTMLScriptElement).src).href;

let loading: Promise<Item[]> | undefined;

/** In a feed reader, "Kettle 1.2.0" says whose release it is. On Kettle's own site, "1.2.0" is enough. */
function withShortTitles({ title, items }: Feed): Item[] {
  const prefix = `${title} `;
  const isNamed = (item: Item): boolean => item.title.startsWith(prefix) && item.title.includes(item._annals?.version ?? "");
  return items.map((item) => (isNamed(item) ? { ...item, title: item.title.slice(prefix.length) } : item));
}

/** All widgets of a page share one request. After a failure, the next call tries again. */
export function loadItems(): Promise<Item[]> {
  return (loading ??= fetch(`${root}feed.json`, { credentials: "omit" })
    .then(async (response) => withShortTitles((await response.json()) as Feed))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

/** The ids of the seen releases. A browser may refuse its storage; they are then kept for this page only. */
export class Seen {
  readonly #key: string;
  #ids: string[] = [];

  /** Widgets that show different releases of a site have different scopes. */
  constructor(scope: string) {
    this.#key = `annals-news ${root} ${scope}`;
  }

  has(item: Item): boolean {
    try {
      this.#ids = localStorage.getItem(this.#key)?.split("\n") ?? this.#ids;
    } catch {
      // #ids stands in
    }
    return this.#ids.includes(item.id);
  }

  set(items: Item[]): void {
    this.#ids = items.map((item) => item.id);
    try {
      localStorage.setItem(this.#key, this.#ids.join("\n"));
    } catch {
      // #ids stands in
    }
  }
}
