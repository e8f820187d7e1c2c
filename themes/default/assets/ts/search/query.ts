import { fold, words, type Word } from "./token";

/** One end of a range of versions. */
export interface Bound {
  product: string;
  version: string;
  upper: boolean;
  strict: boolean;
}

export interface Query {
  /** What was typed, less the filters. */
  text: string;
  words: Word[];
  /** The values of one filter are alternatives; all filters must hold. */
  filters: Map<string, string[]>;
  bounds: Bound[];
}

const mostWords = 24;
const facetPattern = /^(?:(sig|kind|author|area|component):@?|@(?!.*[/@]))(.*)$/;
const version = "(?:([^<>=]+?)@)?v?(\\d[-+\\w]*(?:\\.[-+\\w]+)*)";
const rangePattern = new RegExp(`^(?:version:)?(?:${version})?\\.\\.(?:${version})?$`);
const boundPattern = new RegExp(`^(?:version:)?([<>]=?|from:|to:|version:)(?:${version})?$`);

function bound(product: string | undefined, at: string | undefined, upper: boolean, strict = false): Bound[] {
  return at ? [{ product: product ?? "", version: at, upper, strict }] : [];
}

/** Reads 1.25..1.27, 1.25.., ..1.27, >=1.25, <1.27, from:1.25, to:1.27 and version:1.26. */
function readBounds(part: string): Bound[] | undefined {
  const range = rangePattern.exec(part);
  if (range) return [...bound(range[1], range[2], false), ...bound(range[3], range[4], true)];
  const [, sign, product, at] = boundPattern.exec(part) ?? [];
  if (!sign) return undefined;
  if (sign === "version:") return [...bound(product, at, false), ...bound(product, at, true)];
  return bound(product, at, /^[<t]/.test(sign), sign.length === 1);
}

export function parseQuery(typed: string): Query {
  const query: Query = { text: "", words: [], filters: new Map(), bounds: [] };
  const rest: string[] = [];
  const joined = typed.replace(/\b(sig|kind|area|component):"([^"]*)"/gi, (_, facet: string, name: string) => `${facet}:${name.trim().replace(/\s+/g, "-")}`);
  for (const part of joined.trim().split(/\s+/)) {
    const [filter, facet = "author", values = ""] = facetPattern.exec(fold(part)) ?? [];
    const bounds = readBounds(fold(part));
    if (bounds) query.bounds.push(...bounds);
    else if (!filter) rest.push(part);
    else if (values) query.filters.set(facet, [...(query.filters.get(facet) ?? []), ...values.split(",").filter(Boolean)]);
  }
  query.text = rest.join(" ");
  // Of ideographs, the pairs are asked for, and a character only if it stands alone.
  const found = words(query.text);
  query.words = found
    .filter((word) => word.ideographs !== 1 || !found.some((pair) => pair.ideographs === 2 && pair.start <= word.start && word.end <= pair.end))
    .slice(0, mostWords);
  return query;
}
