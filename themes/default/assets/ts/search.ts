// Makes every search form live. Nothing of the index is loaded until there is a query.
import { all } from "./lib/dom";
import { Dropdown } from "./search/dropdown";
import { runSearchPage } from "./search/page";

all<HTMLFormElement>("form.search").forEach((form, i) => {
  const input = form.querySelector<HTMLInputElement>("input[name=q]");
  const results = form.id === "search-page" && document.getElementById("search-results");
  if (!input) return;
  if (results) runSearchPage(form, input, results);
  else new Dropdown(form, input, `search-options-${i}`);
});
