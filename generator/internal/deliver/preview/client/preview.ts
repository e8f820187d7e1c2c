// The preview's script: it reloads the page when the site has changed, and shows errors and warnings over it.
export {};

/** The text of preview.css, which annals puts in when it compiles this file. */
declare const PREVIEW_STYLE: string;

interface Finding {
  code: string;
  file?: string;
  line?: number;
  message: string;
  fix?: string;
  excerpt?: { number: number; text: string }[];
}

interface Findings {
  count: number;
  first: Finding[];
}

interface Status {
  version: string;
  errors: Findings;
  warnings: Findings;
}

/** Where the reader was before a reload. `open` has an entry for each `details` of the page. */
interface Place {
  url: string;
  left: number;
  top: number;
  open: boolean[];
}

const placeKey = "annals-preview-place";
const page = JSON.parse(document.currentScript?.dataset["status"] ?? "") as Status;

function folds(): HTMLDetailsElement[] {
  return [...document.querySelectorAll("details")];
}

function reload(): void {
  const place: Place = { url: location.href, left: scrollX, top: scrollY, open: folds().map((fold) => fold.open) };
  try {
    sessionStorage.setItem(placeKey, JSON.stringify(place));
  } finally {
    location.reload();
  }
}

/** The browser restores the scroll position too, but not the folds, on which the position depends. */
function restorePlace(): void {
  const place = JSON.parse(sessionStorage.getItem(placeKey) ?? "null") as Place | null;
  sessionStorage.removeItem(placeKey);
  if (place?.url !== location.href) return;
  const now = folds();
  if (now.length === place.open.length) now.forEach((fold, i) => (fold.open = place.open[i] === true));
  scrollTo({ left: place.left, top: place.top, behavior: "instant" });
}

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function describe(finding: Finding): HTMLElement {
  const place = [finding.file, finding.line].filter(Boolean).join(":");
  const item = make("li", "", make("p", "place", place), make("p", "", `${finding.message} `, make("code", "", `[${finding.code}]`)));
  if (finding.excerpt) {
    const lines = finding.excerpt.map((line) =>
      make(line.number === finding.line ? "mark" : "span", "line", make("span", "number", String(line.number)), make("span", "", line.text)),
    );
    item.append(make("pre", "", ...lines));
  }
  if (finding.fix) item.append(make("p", "fix", finding.fix));
  return item;
}

/** A button in the corner, and the dialog that it opens. The shadow root keeps the site's styles out. */
class Panel {
  private readonly host = document.createElement("annals-preview");
  private readonly button = make("button", "");
  private readonly dialog = make("dialog", "");
  private shown = "";

  constructor() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(PREVIEW_STYLE);
    const root = this.host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.button, this.dialog);
    this.button.addEventListener("click", () => {
      this.dialog.showModal();
    });
  }

  show(status: Status): void {
    const severity = status.errors.count > 0 ? "error" : "warning";
    const findings = severity === "error" ? status.errors : status.warnings;
    if (this.shown === JSON.stringify(findings)) return;
    this.shown = JSON.stringify(findings);
    if (findings.count === 0 || this.dialog.className !== severity) this.dialog.close();
    if (findings.count === 0) {
      this.host.remove();
      return;
    }
    this.fill(severity, findings);
    if (!this.host.isConnected) document.body.append(this.host);
    if (severity === "error" && !this.dialog.open) this.dialog.showModal();
  }

  private fill(severity: string, findings: Findings): void {
    const title = `${String(findings.count)} ${severity}${findings.count === 1 ? "" : "s"}`;
    const close = make("button", "close", "Close");
    close.addEventListener("click", () => {
      this.dialog.close();
    });
    this.button.className = `badge ${severity}`;
    this.button.textContent = title;
    this.dialog.className = severity;
    this.dialog.ariaLabel = title;
    this.dialog.replaceChildren(make("header", "", make("h2", "", title), close), make("ol", "", ...findings.first.map(describe)));
    if (findings.count > findings.first.length) this.dialog.append(make("p", "fix", "“annals check” lists them all."));
  }
}

const panel = new Panel();
let events: EventSource | undefined;

/** A hidden tab hangs up, since a browser keeps only six connections to a host. It catches up when it is shown. */
function listen(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/__annals/events");
  events.onmessage = (event: MessageEvent<string>): void => {
    const status = JSON.parse(event.data) as Status;
    if (status.version === page.version) {
      panel.show(status);
    } else {
      events?.close();
      reload();
    }
  };
}

panel.show(page);
addEventListener("pageshow", () => {
  document.addEventListener("visibilitychange", listen);
  listen();
  restorePlace();
});
