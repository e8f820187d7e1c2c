// The search page: all results, with the query kept in the URL.
import { focusByArrow } from "../lib/controls";
import { all, element } from "../lib/dom";
import { text } from "../lib/site";
import type { Results } from "./find";
import { resultLinks, summary } from "./result";
import { searchAsTyped } from "./typing";

const step = 10;
const textLength = 320;

export function runSearchPage(form: HTMLFormElement, input: HTMLInputElement, container: HTMLElement): void {
  const status = element("p", { class: "search-summary", role: "status" });
  const list = element("ol", { class: "search-list", "aria-label": text("search_results") });
  const more = element("button", { class: "search-more", type: "button", hidden: "" }, text("search_more"));
  container.replaceChildren(status, list, more);

  let count = 0;
  let direct: boolean | undefined;
  const show = (typed: string, results: Results | null): void => {
    count = results?.documents.length ?? 0;
    direct = results?.direct;
    status.replaceChildren(...summary(results, typed));
    list.replaceChildren(...(results ? resultLinks(results, textLength) : []).map((link) => element("li", {}, link)));
    more.hidden = count >= (results?.ids.length ?? 0);
    // The count is kept too, so that Back returns to the same list.
    history.replaceState(count, "", typed ? `?q=${encodeURIComponent(typed)}` : location.pathname);
  };
  const searcher = searchAsTyped(input, step, show, () => {
    status.replaceChildren(text("search_loading"));
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    direct = false;
    void searcher.run(step).then(() => {
      if (direct) list.querySelector("a")?.click();
    });
  });
  more.addEventListener("click", () => {
    const firstNew = list.childElementCount;
    void searcher.run(count + 2 * step).then(() => all("a", list)[firstNew]?.focus());
  });
  const move = (event: KeyboardEvent): void => {
    focusByArrow(event, [input, ...all("a", list)]);
  };
  input.addEventListener("keydown", move);
  list.addEventListener("keydown", move);

  input.value = new URLSearchParams(location.search).get("q") ?? input.value;
  if (input.value) void searcher.run(Math.max(step, Number(history.state)));
  else input.focus();
}
