import { fold, words, type Word } from "./token";

/** One end of a range of versions. */
export interface Bound {
  product: string;
  version: string;
  upper: boolean;
  strict: boolean;
}

/** A range of versions, or else values of a facet, which are alternatives. */
export interface Condition {
  bounds?: Bound[] | undefined;
  facet: string;
  values: string[];
}

export interface Filter extends Condition {
  typed: string;
}

export interface Query {
  words: Word[];
  /** All of them must hold. */
  filters: Filter[];
  /** What looks like a filter, and is taken as words. */
  asWords: string[];
}

const maxWords = 24;
/** sig:node,apps or @name, but not @scope/package. The groups are the facet, which @ lacks, and the values. */
const facetPattern = /^(?:(sig|kind|author|area|component):@?|@(?!.*[/@]))(.*)$/;
/** 1.2, v1.2.0-rc.1 or cli@1.2. The groups are the product and the version. */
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
  // <, <= and to: are upper bounds; < and > alone are strict.
  return bound(product, at, /^[<t]/.test(sign), sign.length === 1);
}

/** Splits what was typed into words and filters. A filter that is only begun, such as sig:, is neither. */
export function parseQuery(text: string, asWords: string[]): Query {
  const filters: Filter[] = [];
  const rest: string[] = [];
  // A quoted name becomes one word: sig:"API Machinery" is sig:API-Machinery.
  const joined = text.replace(
    /\b(sig|kind|area|component):"([^"]*)"/gi,
    (_, facet: string, name: string) => `${facet}:${name.trim().replace(/\s+/g, "-")}`,
  );
  for (const typed of joined.split(/\s+/)) {
    const [isFacet, facet = "author", list = ""] = facetPattern.exec(fold(typed)) ?? [];
    const bounds = readBounds(fold(typed));
    const values = list.split(",").filter(Boolean);
    if (asWords.includes(typed) || !(bounds ?? isFacet)) rest.push(typed);
    else if ((bounds ?? values).length > 0) filters.push({ typed, bounds, facet, values });
  }
  // Of ideographs, the pairs are asked for, and a character only if it stands alone.
  const found = words(rest.join(" "));
  const isInPair = (word: Word): boolean =>
    found.some((pair) => pair.ideographs === 2 && pair.start <= word.start && word.end <= pair.end);
  return { words: found.filter((word) => word.ideographs !== 1 || !isInPair(word)).slice(0, maxWords), filters, asWords };
}
