// What every script knows about the site that it runs in.
import strings, { type PluralForms } from "annals:strings";

declare global {
  interface Window {
    annalsData?: (value: unknown) => void;
  }
  interface HTMLScriptElement {
    annalsValue?: unknown;
  }
}

const script = document.currentScript as HTMLScriptElement;

/** Scripts lie in assets/, so the root is found under any base URL and from file://. */
export const root = new URL("..", script.src).href;

/** A snapshot may be read from file://, where a folder has no index. */
const offline = script.hasAttribute("data-offline");

/** The URL of a path such as "releases/1.2.0/#id" or "search/?q=x". */
export function siteURL(path: string): string {
  // Offline, a path that is empty or ends in a slash gets its index, before any query or fragment.
  return root + (offline ? path.replace(/^([^?#]*\/|)(?=[?#]|$)/, "$1index.html") : path);
}

const language = strings["language"];
const plurals = new Intl.PluralRules(typeof language === "string" ? language : "en");

/** Chooses as the generator does: a form for one that has no place for the number, like "1 note", is not for 21. */
function pluralForm(forms: PluralForms, count: number): string {
  const name = count === 1 && forms.one ? "one" : plurals.select(count);
  const form = forms[name];
  return form === undefined || (name === "one" && count !== 1 && !form.includes(".Count")) ? forms.other : form;
}

/** A string of the theme's i18n file, named without its "annals_" prefix, with {{ .Name }} filled in. */
export function text(key: string, values: Record<string, string | number> = {}): string {
  const forms = strings[key] ?? key;
  const form = typeof forms === "string" ? forms : pluralForm(forms, Number(values["Count"]));
  return form.replace(/{{ *\.(\w+) *}}/g, (_, name: string) => String(values[name] ?? ""));
}

const loaded = new Map<string, Promise<unknown>>();

/** Loads a data file, `annalsData(<JSON>)`, once. It is a classic script because file:// has no fetch. */
export function loadData<T>(path: string): Promise<T> {
  window.annalsData ??= (value): void => {
    (document.currentScript as HTMLScriptElement).annalsValue = value;
  };
  let value = loaded.get(path);
  if (!value) {
    value = new Promise((resolve, reject) => {
      const loader = document.createElement("script");
      loader.src = root + path;
      loader.onload = (): void => {
        resolve(loader.annalsValue);
      };
      loader.onerror = (): void => {
        loaded.delete(path);
        reject(new Error(`cannot load ${path}`));
      };
      document.head.append(loader);
    });
    loaded.set(path, value);
  }
  return value as Promise<T>;
}

let bypassCache = "";

/** Runs work on the path of an index of data files. If it fails, the site may have been rebuilt: it tries again, past the cache. */
export async function retryPastCache<T>(indexPath: string, work: (path: string) => Promise<T>): Promise<T> {
  try {
    return await work(indexPath + bypassCache);
  } catch {
    bypassCache = `?${Date.now()}`;
    return work(indexPath + bypassCache);
  }
}
