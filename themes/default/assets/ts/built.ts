// The one script that annals adds to a page that another tool has built: the version switcher, the banner of an old
// version, search and a link to the notes. It draws in a shadow root, so neither side's styles reach the other.
import { sheet } from "./built/style";
import { element } from "./lib/dom";
import { text } from "./lib/site";
import { keepSection } from "./page/section";

interface Link {
  Text: string;
  URL: string;
}

interface Versions {
  Name: string;
  Choices: (Link & { Remark: string; Current: boolean })[];
  Banner: { Text: string; Class: string; Link: Link };
}

interface Data {
  Versions?: Versions;
  Notes: Link;
  Search: string;
}

function switcher({ Name, Choices }: Versions): HTMLElement {
  const choices = Choices.map(({ Text, URL, Remark, Current }) => {
    const link = element("a", { href: URL, "aria-current": String(Current) }, Text, ...(Remark ? [" ", element("small", {}, Remark)] : []));
    return element("li", {}, Remark ? link : keepSection(link));
  });
  const details = element("details", {}, element("summary", {}, `${text("version")}: ${Name}`), element("ul", {}, ...choices));
  details.addEventListener("keydown", (event) => {
    if (event.key === "Escape") details.open = false;
  });
  return details;
}

function banner({ Banner: { Text, Class, Link } }: Versions): HTMLElement[] {
  if (!Text) return [];
  const link = Link.URL ? [keepSection(element("a", { href: Link.URL }, Link.Text))] : [];
  return [element("p", { class: `banner ${Class}` }, Text, " ", ...link)];
}

function panel({ Versions, Notes, Search }: Data): HTMLElement {
  const input = element("input", { type: "search", name: "q", placeholder: text("search"), "aria-label": text("docs_search_all") });
  // Themes bind keys such as / and n, and cannot see that a field in a shadow root has the focus.
  input.addEventListener("keydown", (event) => {
    event.stopPropagation();
  });
  const tools = element(
    "div",
    { class: "tools" },
    element("form", { action: Search }, input),
    ...(Notes.URL ? [element("a", { href: Notes.URL }, Notes.Text)] : []),
    ...(Versions ? [switcher(Versions)] : []),
  );
  return element("aside", { "aria-label": text("docs_tools") }, ...(Versions ? banner(Versions) : []), tools);
}

function start(): void {
  const host = element("div", { id: "annals" });
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  const show = (page: Document): void => {
    const data = page.querySelector("script[data-annals]")?.getAttribute("data-annals");
    if (data) shadow.replaceChildren(panel(JSON.parse(data) as Data));
  };
  // The router of a single-page app must not take these links, which lead out of its pages.
  host.addEventListener("click", (event) => {
    event.stopPropagation();
  });
  document.addEventListener("click", () => shadow.querySelector("details")?.removeAttribute("open"));
  document.body.append(host);
  show(document);

  // Such an app changes the page without loading it. The page's own file has its data.
  let shown = location.pathname;
  const follow = async (): Promise<void> => {
    if (location.pathname === shown) return;
    const wanted = (shown = location.pathname);
    const html = await (await fetch(wanted)).text();
    if (wanted === shown) show(new DOMParser().parseFromString(html, "text/html"));
  };
  new MutationObserver(() => void follow().catch(() => (shown = ""))).observe(document, { childList: true, subtree: true });
}

if (!document.getElementById("annals")?.shadowRoot) start();
