import { all } from "../lib/dom";
import { text } from "../lib/site";

type Control = HTMLInputElement | HTMLSelectElement;

/** The chosen value of each filter that is set, by its name in the URL. */
type Choice = Map<string, string>;

interface Note {
  item: HTMLElement;
  words: string;
}

/** Narrows a release's notes by all filters at once, and keeps the choice in the URL. */
export function startFilters(): void {
  const form = document.querySelector<HTMLFormElement>("#_filters");
  if (!form) return;
  const controls = all<Control>("input, select", form);
  let notes: Note[] | undefined;

  const apply = (): void => {
    notes ??= all(".flow .notes > .note").map((item) => ({ item, words: item.textContent.toLowerCase().replace(/\s+/g, " ") }));
    show(form, controls, notes, read(controls));
  };
  const change = (): void => {
    const query = new URLSearchParams([...read(controls)]).toString();
    history.replaceState(null, "", location.pathname + (query && "?" + query) + location.hash);
    apply();
  };
  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
  });
  form.addEventListener("reset", () => {
    controls[0]?.focus();
    setTimeout(change); // the controls are cleared after this event
  });

  write(controls, new URLSearchParams(location.search));
  apply();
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

function termsOf(note: Note, name: string): string[] {
  return note.item.dataset[name]?.split(" ") ?? [];
}

function matches(note: Note, choice: Choice, ignored = ""): boolean {
  return [...choice].every(([name, value]) => {
    if (name === ignored) return true;
    if (name !== "q") return termsOf(note, name).includes(value);
    return value.toLowerCase().split(/\s+/).every((word) => note.words.includes(word));
  });
}

function show(form: HTMLFormElement, controls: Control[], notes: Note[], choice: Choice): void {
  let shown = 0;
  for (const note of notes) {
    note.item.hidden = !matches(note, choice);
    if (!note.item.hidden) shown++;
  }
  document.querySelector(".flow")?.classList.toggle("filtered", choice.size > 0);
  for (const control of controls) showCounts(control, notes.filter((note) => matches(note, choice, control.name)));
  for (const status of all("output", form)) status.textContent = choice.size ? text("filter_shown", { Shown: shown, Total: notes.length }) : "";
  for (const clear of all("[type=reset]", form)) clear.hidden = choice.size === 0;
}

/** Says how many notes each value of a control would leave, given the other filters. */
function showCounts(control: Control, left: Note[]): void {
  const counts = new Map<string, number>();
  for (const term of left.flatMap((note) => termsOf(note, control.name))) counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const option of all<HTMLOptionElement>("option[data-name]", control)) {
    option.textContent = `${option.dataset["name"] ?? ""} (${String(counts.get(option.value) ?? 0)})`;
  }
  const count = isCheckbox(control) ? control.nextElementSibling : null;
  if (count) count.textContent = `(${String(counts.get(control.value) ?? 0)})`;
}
