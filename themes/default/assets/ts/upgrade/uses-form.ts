// The box into which a reader pastes or drops files. Their text stays in this object.
import { element } from "../lib/dom";
import { loadData, text } from "../lib/site";
import type { Search } from "./data";
import { readTexts } from "./files";
import { Scanner, type Use } from "./scan";

const typingPause = 250;

export class UsesForm {
  readonly box: HTMLDetailsElement;
  private readonly pasted = element("textarea", { rows: "5", spellcheck: "false", "aria-label": text("uses_paste") });
  private readonly chooser = element("input", { type: "file", multiple: "", hidden: "" });
  private readonly choose = element("button", { type: "button" }, text("uses_choose"));
  private readonly clear = element("button", { type: "button", hidden: "" }, text("uses_clear"));
  private readonly status = element("output");
  private files: [name: string, text: string][] = [];
  private names = new Set<string>();
  private unread: string[] = [];
  private timer = 0;

  /** changed gets undefined once there is nothing to read. */
  constructor(
    private readonly namesPath: string,
    private readonly changed: (uses: Use[] | undefined) => void,
  ) {
    this.box = element(
      "details",
      { class: "upgrade-uses" },
      element("summary", {}, text("uses")),
      element("p", { class: "quiet" }, text("uses_explained")),
      this.pasted,
      element("p", { class: "upgrade-uses-controls" }, this.chooser, this.choose, this.clear, this.status),
    );
  }

  /** Files may be dropped anywhere on the target. */
  start(target: HTMLElement): void {
    this.pasted.addEventListener("input", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.scan(), typingPause);
    });
    this.choose.addEventListener("click", () => {
      this.chooser.click();
    });
    this.chooser.addEventListener("change", () => void this.take([...(this.chooser.files ?? [])]));
    this.clear.addEventListener("click", () => {
      this.pasted.value = "";
      this.pasted.focus();
      [this.files, this.unread, this.names] = [[], [], new Set()];
      void this.take([]);
    });
    target.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    target.addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      void this.take(files);
    });
  }

  /** Shows whether the plan is narrowed, which it may also be by the URL alone. */
  showNarrowed(narrowed: boolean): void {
    this.clear.hidden = !narrowed;
    this.box.open ||= narrowed;
  }

  private async take(files: File[]): Promise<void> {
    for (const file of files) {
      // Two folders may each have a values.yaml, so no file replaces another.
      let name = file.name;
      for (let copy = 2; this.names.has(name); copy++) name = `(${copy}) ${file.name}`;
      this.names.add(name);
      const { read, unread } = await readTexts(name, file);
      [this.files, this.unread] = [this.files.concat(read), this.unread.concat(unread)];
    }
    this.chooser.value = "";
    this.box.open = true;
    await this.scan();
  }

  private async scan(): Promise<void> {
    let scanner: Scanner;
    try {
      scanner = new Scanner(await loadData<Search>(this.namesPath));
    } catch {
      this.status.textContent = text("upgrade_failed");
      return;
    }
    const texts = [...this.files];
    if (this.pasted.value.trim() !== "") texts.push([text("uses_pasted"), this.pasted.value]);
    this.status.textContent = [
      ...(this.files.length > 0 ? [text("uses_files", { Count: this.files.length })] : []),
      ...(this.unread.length > 0 ? [text("uses_unread", { Files: this.unread.join(", ") })] : []),
    ].join(" ");
    this.changed(texts.length > 0 ? texts.flatMap(([name, content]) => scanner.scan(name, content)) : undefined);
  }
}
