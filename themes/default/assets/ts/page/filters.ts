import { all } from "../lib/dom";
import { text } from "../lib/site";
import { unfoldAround } from "./folds";

type Control = HTMLInputElement | HTMLSelectElement;

/** The chosen value of each filter that is set, by its name in the URL. */
type Choice = Map<string, string>;

/** Something that the filters show or hide. */
interface Item {
  element: HTMLElement;
  words: string;
  /** What a note is also found by, if a word is all of it: #12 or 12, @name, its component. */
  names: string[];
}

interface Items {
  notes: Item[];
  /** Advisories, prose, dependencies and downloads. */
  others: Item[];
}

/** Narrows the notes of a release or a term by all filters at once, and keeps the choice in the URL. */
export function startFilters(): void {
  const form = document.querySelector<HTMLFormElement>("#_filters");
  if (!form) return;
  const controls = all<Control>("input, select", form);
  let items: Items | undefined;

  const apply = (): void => {
    items ??= {
      notes: all(".flow .notes > .note").map(readItem),
      others: all(".flow :is(.advisory, .section > .prose, details > .prose, .dependency-table > tbody > tr, .download-list > li)")
        .filter((element) => !element.parentElement?.closest(".prose, .note"))
        .map(readItem),
    };
    show(form, controls, items, read(controls));
  };
  const change = (): void => {
    const query = new URLSearchParams([...read(controls)]).toString();
    history.replaceState(null, "", location.pathname + (query && "?" + query) + location.hash);
    apply();
    showFirstResults();
  };
  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
  });
  form.addEventListener("reset", () => {
    write(controls, new URLSearchParams()); // a form does not reset its hidden fields
    if (matchMedia("(hover: hover)").matches) controls[0]?.focus(); // on a phone that would open the keyboard
    setTimeout(change); // the controls are cleared after this event
  });
  const kind = form.querySelector<HTMLInputElement>("input[name=kind]");
  for (const button of kindButtons(form)) {
    button.disabled = false;
    button.addEventListener("click", () => {
      if (kind) kind.value = kind.value === button.value ? "" : button.value;
      change();
    });
  }

  write(controls, new URLSearchParams(location.search));
  apply();
}

function kindButtons(form: ParentNode): HTMLButtonElement[] {
  return all<HTMLButtonElement>("button.kind", form);
}

/** The filters stay in view far down the page, where a change would leave the reader past the first results. */
function showFirstResults(): void {
  const flow = document.querySelector(".flow");
  if (flow && flow.getBoundingClientRect().top < 0) flow.scrollIntoView();
}

/** A note's words are those of its text. The line under it names other releases, which it is not about. */
function readItem(element: HTMLElement): Item {
  const words = (element.querySelector(".note-text") ?? element).textContent.toLowerCase().replace(/\s+/g, " ");
  const credits = all(".note-meta a", element).map((link) => link.textContent.toLowerCase());
  const names = credits.filter((name) => /^[#!@]/.test(name)).flatMap((name) => [name, name.replace(/^[#!]/, "")]);
  return { element, words, names: [...names, element.dataset["component"] ?? ""].filter(Boolean) };
}

function isCheckbox(control: Control): control is HTMLInputElement & { type: "checkbox" } {
  return control.type === "checkbox";
}

function read(controls: Control[]): Choice {
  const set = controls.filter((control) => (isCheckbox(control) ? control.checked : control.value.trim()));
  return new Map(set.map((control) => [control.name, control.value]));
}

function write(controls: Control[], query: URLSearchParams): void {
  for (const control of controls) {
    const value = query.get(control.name) ?? "";
    if (isCheckbox(control)) {
      control.checked = value !== "";
      continue;
    }
    // A link may ask for a term that this release lacks. It must then show no notes, not all.
    if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) {
      const option = new Option(value, value);
      option.dataset["name"] = value;
      control.add(option);
    }
    control.value = value;
  }
}

function termsOf({ element }: Item, name: string): string[] {
  const terms = element.dataset[name]?.split(" ") ?? [];
  return name === "kind" && element.matches(".advisory, :has(.note-meta > .badge.security)") ? [...new Set([...terms, "security"])] : terms;
}

function matches(item: Item, choice: Choice, ignored = ""): boolean {
  return [...choice].every(([name, value]) => {
    if (name === ignored) return true;
    if (name !== "q") return termsOf(item, name).includes(value);
    return value.toLowerCase().split(/\s+/).every((word) => item.words.includes(word) || item.names.includes(word));
  });
}

/** Hides what does not match, and returns how much does. */
function narrow(items: Item[], choice: Choice): number {
  let shown = 0;
  for (const item of items) {
    const isMatch = matches(item, choice);
    item.element.hidden = !isMatch;
    item.element.classList.toggle("match", isMatch && choice.size > 0);
    if (isMatch) shown++;
    if (isMatch && choice.size > 0) unfoldAround(item.element);
  }
  return shown;
}

function show(form: HTMLFormElement, controls: Control[], { notes, others }: Items, choice: Choice): void {
  const shown = text("filter_shown", { Shown: narrow(notes, choice), Total: notes.length });
  const Count = narrow(others, choice);
  document.querySelector(".flow")?.classList.toggle("filtered", choice.size > 0);
  form.classList.toggle("active", choice.size > 0);
  for (const control of controls) showCounts(control, notes.filter((note) => matches(note, choice, control.name)));
  const summary = Count > 0 ? `${shown} ${text("filter_others", { Count })}` : shown;
  for (const status of all("output", form)) status.textContent = choice.size > 0 ? summary : "";
  for (const clear of all("[type=reset]", form)) clear.hidden = choice.size === 0;
}

/** Says how many notes each value of a control would leave, given the other filters. */
function showCounts(control: Control, left: Item[]): void {
  const counts = new Map<string, number>();
  for (const term of left.flatMap((note) => termsOf(note, control.name))) counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const option of all<HTMLOptionElement>("option[data-name]", control)) {
    option.textContent = `${option.dataset["name"] ?? ""} (${counts.get(option.value) ?? 0})`;
  }
  for (const button of control.name === "kind" && control.form ? kindButtons(control.form) : []) {
    button.setAttribute("aria-pressed", String(button.value === control.value));
    for (const number of all("b", button)) number.textContent = String(counts.get(button.value) ?? 0);
  }
  const count = isCheckbox(control) ? control.nextElementSibling : null;
  if (count) count.textContent = String(counts.get(control.value) ?? 0);
}
