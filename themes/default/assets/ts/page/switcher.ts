import { filterField, focusByArrow, whenLeft } from "../lib/controls";
import { all, element } from "../lib/dom";
import { loadData, siteURL, text } from "../lib/site";

interface Version {
  text: string;
  series: string;
  path: string;
  prerelease?: boolean;
}

/** Turns the link to all releases into a list of versions that can be typed into. */
export function startSwitcher(): void {
  const link = document.querySelector<HTMLAnchorElement>("a.switcher-button");
  if (!link) return;
  const button = element("button", { type: "button", class: link.className, "aria-expanded": "false" }, ...link.childNodes);
  button.dataset["version"] = link.dataset["version"] ?? "";
  const input = filterField(text("type_version"));
  const list = element("div", { class: "switcher-list" });
  const panel = element("div", { class: "switcher", hidden: "" }, input, list);
  link.replaceWith(button, panel);

  const fill = async (): Promise<void> => {
    try {
      const versions = await loadData<Version[]>(link.dataset["versions"] ?? "");
      list.replaceChildren(...groups(versions, input.value.trim().toLowerCase().replace(/^v(?=\d)/, "")));
    } catch {
      location.assign(link.href);
    }
  };
  const setOpen = (open: boolean): void => {
    panel.hidden = !open;
    button.setAttribute("aria-expanded", String(open));
  };

  button.addEventListener("click", () => {
    setOpen(button.getAttribute("aria-expanded") === "false");
    input.focus();
    void fill().then(() => {
      const current = list.querySelector<HTMLElement>("[aria-current]");
      if (current) list.scrollTop = current.offsetTop - list.offsetTop - list.clientHeight / 2;
    });
  });
  input.addEventListener("input", () => void fill());
  panel.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      setOpen(false);
      button.focus();
    } else if (event.key === "Enter" && event.target === input) {
      void fill().then(() => (list.querySelector<HTMLElement>(".exact") ?? list.querySelector("a"))?.click());
    } else {
      focusByArrow(event, all("input, summary, a:not(details:not([open]) a)", panel));
    }
  });
  whenLeft([button, panel], () => {
    setOpen(false);
  });
}

/** The versions that start with what was typed, or failing those contain it. Whole numbers come first: 1.2 is not 1.28. */
function matching(versions: Version[], typed: string): Version[] {
  const cutsNumber = (name: string): boolean => /^\d\d$/.test(name.slice(typed.length - 1, typed.length + 1));
  const tests = [
    (name: string): boolean => name.startsWith(typed) && !cutsNumber(name),
    (name: string): boolean => name.startsWith(typed),
    (name: string): boolean => name.includes(typed),
  ];
  return tests.map((test) => versions.filter((version) => test(version.text.toLowerCase()))).find((found) => found.length > 0) ?? [];
}

function groups(versions: Version[], typed: string): HTMLElement[] {
  const found = matching(versions, typed);
  if (found.length === 0) return [element("p", { class: "quiet", role: "status" }, text("no_version"))];

  const bySeries = new Map<string, Version[]>();
  for (const version of found) {
    const members = bySeries.get(version.series) ?? [];
    members.push(version);
    bySeries.set(version.series, members);
  }
  return [...bySeries].map(([series, members]) => {
    const finals = members.filter((version) => !version.prerelease).map((version) => linkTo(version, typed));
    const early = members.filter((version) => version.prerelease).map((version) => linkTo(version, typed));
    const group = element("div", {}, element("b", {}, series), ...finals);
    if (early.length > 0) {
      const fold = element("details", {}, element("summary", {}, text("prereleases", { Count: early.length })), ...early);
      fold.open = finals.length === 0 || early.some((link) => link.hasAttribute("aria-current"));
      group.append(fold);
    }
    return group;
  });
}

function linkTo(version: Version, typed: string): HTMLAnchorElement {
  const link = element("a", { href: siteURL(version.path) }, version.text);
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
  link.classList.toggle("exact", version.text.toLowerCase() === typed);
  return link;
}
