// Ties the search page's lists to its query. Each shows and sets one filter, such as sig:node. Only that page loads this.
import { all } from "./lib/dom";

function bind(select: HTMLSelectElement, input: HTMLInputElement): void {
  const filter = new RegExp(`(?:^| +)${select.name}:("[^"]*"|\\S*)`, "i");
  const follow = (): void => {
    select.value = filter.exec(input.value)?.[1]?.toLowerCase().replaceAll('"', "").replaceAll(" ", "-") ?? "";
    select.value ||= ""; // a value that no option has would leave the list blank
  };
  select.addEventListener("change", () => {
    input.value = `${input.value.replace(filter, "")} ${select.value && `${select.name}:${select.value}`}`.trim();
    input.dispatchEvent(new Event("input"));
  });
  input.addEventListener("input", follow);
  follow();
}

const input = document.querySelector<HTMLInputElement>("#search-page input");
if (input) for (const select of all<HTMLSelectElement>(".search-controls select")) bind(select, input);
