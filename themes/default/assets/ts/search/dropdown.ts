// A combobox under a search field. The focus stays in the field; the arrows move a selection.
import { element, setAttributes } from "../lib/dom";
import { text } from "../lib/site";
import type { Results } from "./find";
import { resultLinks, summary } from "./result";
import { searchAsTyped, type Searcher } from "./typing";

const shown = 10;
const textLength = 170;

// Its members are private by "#", since the bundler can shorten only such names.
export class Dropdown {
  /** The URL of the search page. Each version of the manual has its own. */
  readonly #action: string;
  readonly #input: HTMLInputElement;
  readonly #list: HTMLElement;
  readonly #panel: HTMLElement;
  readonly #note = element("p", { class: "search-summary" });
  /** Outside the panel, since a live region that has just appeared is not read out. */
  readonly #status = element("span", { class: "search-status", role: "status" });
  readonly #searcher: Searcher;
  #options: HTMLAnchorElement[] = [];
  #selected = -1;
  /** The text that the options answer. */
  #answered = "";

  constructor(form: HTMLFormElement, input: HTMLInputElement, id: string) {
    this.#action = form.action;
    this.#input = input;
    this.#list = element("div", { id, class: "search-list", hidden: "", role: "listbox", "aria-label": text("search_results"), tabindex: "-1" });
    this.#panel = element("div", { class: "search-panel", hidden: "" }, this.#note, this.#list);
    form.append(this.#panel, this.#status);
    setAttributes(input, { role: "combobox", "aria-autocomplete": "list", "aria-controls": id, "aria-expanded": "false" });

    this.#searcher = searchAsTyped(input, shown, this.#show, () => {
      this.#say(text("search_loading"));
      this.#setOpen(true);
    });
    input.addEventListener("keydown", this.#press);
    input.addEventListener("blur", this.#close);
    input.addEventListener("click", () => void this.#searcher.run(shown));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#submit();
    });
    // A click in the panel must not take the focus, or the panel would close under it.
    this.#panel.addEventListener("mousedown", (event) => {
      event.preventDefault();
    });
    this.#list.addEventListener("click", this.#close);
  }

  #searchPage(typed: string): string {
    return `${this.#action}?q=${encodeURIComponent(typed)}`;
  }

  readonly #show = (typed: string, results: Results | null): void => {
    this.#answered = typed;
    this.#options = results ? resultLinks(results, textLength) : [];
    if (results && results.ids.length > shown) {
      this.#options.push(
        element("a", { class: "search-all", href: this.#searchPage(typed) }, text("search_all", { Count: results.ids.length })),
      );
    }
    this.#options.forEach((option, i) => {
      setAttributes(option, { id: `${this.#list.id}-${i}`, role: "option", tabindex: "-1" });
    });
    this.#list.replaceChildren(...this.#options);
    this.#list.hidden = this.#options.length === 0;
    this.#say(...summary(results, typed));
    this.#setOpen(typed !== "");
    this.#list.scrollTop = 0;
    this.#select(results?.direct ? 0 : -1);
  };

  readonly #close = (): void => {
    this.#searcher.cancel();
    this.#setOpen(false);
    this.#select(-1);
  };

  #say(...parts: (Node | string)[]): void {
    this.#note.replaceChildren(...parts);
    this.#status.textContent = this.#note.textContent;
  }

  #setOpen(open: boolean): void {
    this.#panel.hidden = !open;
    this.#input.setAttribute("aria-expanded", String(open && this.#options.length > 0));
  }

  #select(index: number): void {
    this.#selected = index;
    this.#options.forEach((option, i) => {
      option.setAttribute("aria-selected", String(i === index));
    });
    const option = this.#options[index];
    if (option) this.#input.setAttribute("aria-activedescendant", option.id);
    else this.#input.removeAttribute("aria-activedescendant");
    option?.scrollIntoView({ block: "nearest" });
  }

  readonly #press = (event: KeyboardEvent): void => {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    if (event.isComposing || (!step && (event.key !== "Escape" || this.#panel.hidden))) return;
    event.preventDefault();
    // The selection passes through the field itself, which is -1.
    const stops = this.#options.length + 1;
    if (!step) this.#close();
    else if (this.#panel.hidden) void this.#searcher.run(shown);
    else this.#select(((this.#selected + 1 + step + stops) % stops) - 1);
  };

  /** Enter may come before the results; it still leads where it would have led after them. */
  async #submit(): Promise<void> {
    const typed = this.#input.value.trim();
    if (typed !== this.#answered) await this.#searcher.run(0);
    const chosen = typed === this.#answered ? this.#options[this.#selected] : undefined;
    this.#close();
    location.href = chosen?.href ?? this.#searchPage(typed);
  }
}
