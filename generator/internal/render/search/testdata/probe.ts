// The theme's search, with its insides on window for the tests.
import "../../../../../themes/default/assets/ts/search";
import { find } from "../../../../../themes/default/assets/ts/search/find";
import { resultLinks } from "../../../../../themes/default/assets/ts/search/result";
import { Store } from "../../../../../themes/default/assets/ts/search/store";
import { spans, words } from "../../../../../themes/default/assets/ts/search/token";

// The files that a search asks for are what it would download if it were the first.
const asked = new Set<string>();
const store: { file: (this: Store, name: string) => Promise<unknown> } = Store.prototype;
const { file } = store;
store.file = function (name): Promise<unknown> {
  asked.add(`search/data/${name}.js`);
  return file.call(this, name);
};

Object.assign(window, {
  terms: (text: string): string[] => [...new Set(words(text).flatMap((word) => spans(word).map((span) => span.term)))],
  measure: async (typed: string, keyByKey: boolean): Promise<{ links: string[]; files: string[] }> => {
    asked.clear();
    for (let length = 1; keyByKey && length < typed.length; length++) await find(typed.slice(0, length).trim(), 10);
    const links = (await find(typed.trim(), 10)).documents.flatMap(([, , ...places]) => places.map(([link]) => link));
    return { links, files: ["search/data/index.js", ...asked] };
  },
  /** Where each result leads. */
  opened: async (typed: string): Promise<string[]> =>
    resultLinks(await find(typed.trim(), Infinity), 0).map((link) => link.href.replace(/^.*?\/notes\/|index\.html/g, "")),
  /** The results as text, with the marked words in «». */
  shown: async (typed: string): Promise<string[]> => {
    const results = await find(typed.trim(), 10);
    const lines = resultLinks(results, 170).map((link) => {
      for (const mark of link.querySelectorAll("mark")) mark.replaceWith("«", ...mark.childNodes, "»");
      return link.textContent.trim();
    });
    const remarks = [results.direct && "direct", results.partial && "partial", ...results.asWords.map((part) => `${part} as words`)];
    remarks.push(...results.corrected.map((word) => `corrected to ${word}`));
    return [...remarks.flatMap((remark) => (remark ? `(${remark})` : [])), ...lines];
  },
});
