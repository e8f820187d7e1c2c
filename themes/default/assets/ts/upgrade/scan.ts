// Finds the site's names in a reader's text, as generator/internal/analyze/uses does. Only names and places leave this file.
import type { Name, Search } from "./data";
import { containsWhole, Place, type Context } from "./match";
import { outline, type Row } from "./outline";
import { programsGiven } from "./programs";

export interface Use {
  name: string;
  /** The programs that a flag is passed to, or the kind beside an API version. None stands for any. */
  scopes: string[];
  /** The word may name something else here. */
  unsure: boolean;
  /** As in "agent.env:3", and the word on that line. A use that came with the URL has neither. */
  place?: string;
  word?: string;
}

/** A word, without the dashes around it. */
const words = /\w(?:[\w-]*\w)?/g;
/** Ends the names of the series of a histogram or a counter. */
const seriesSuffix = /_(?:bucket|sum|count|total)$/;
/** These hold what a cluster has recorded of an object's past. Nobody applies that again. */
const copiedKeys = ["kubectl.kubernetes.io/last-applied-configuration", "managedFields"];

export class Scanner {
  /** By the last word in lower case. others are the names that a word cannot lead to. */
  private readonly byWord = new Map<string, Name[]>();
  private readonly others: Name[] = [];
  private readonly metrics = new Map<string, Name>();

  constructor(private readonly search: Search) {
    for (const name of search.symbols) {
      const word = name.word.toLowerCase();
      if (name.form === "metric") this.metrics.set(name.name, name);
      else if (name.form === "phrase" || name.form === "prefix") this.others.push(name);
      else this.byWord.set(word, [...(this.byWord.get(word) ?? []), name]);
    }
  }

  scan(file: string, text: string): Use[] {
    const [lowerText, mentioned] = [text.toLowerCase(), new Map<string, boolean>()];
    const mentions = (word: string): boolean => {
      if (!mentioned.has(word)) mentioned.set(word, containsWhole(lowerText, word.toLowerCase()));
      return mentioned.get(word) === true;
    };
    const context = { mentions, ambiguous: this.search.ambiguous ?? [] };
    const visit = (row: Row): Use[] =>
      copiedKeys.includes(row.key) ? [] : [...this.usesIn(row, file, context), ...row.children.flatMap(visit)];
    return outline(file, text).flatMap(visit);
  }

  private usesIn(row: Row, file: string, context: Context): Use[] {
    const uses: Use[] = [];
    const add = ({ name, form, word }: Name, scopes: string[] = [], unsure = false): void => {
      // Many API versions end in the same word.
      uses.push({ name, scopes, unsure, place: `${file}:${row.line}`, word: form === "api" ? name : word });
    };
    for (const { 0: word, index } of row.text.matchAll(words)) {
      const [metric, names = []] = [this.metricIn(word), this.byWord.get(word.toLowerCase())];
      if (!metric && names.length === 0) continue;
      const place = new Place(row, index, word);
      if (metric && !place.isInRuleName()) add(metric);
      for (const name of names) {
        const answer = place.match(name, context);
        const scopes = answer && this.scopesOf(name, place, file);
        if (scopes) add(name, scopes, answer === "maybe");
      }
    }
    for (const name of this.others) {
      if (name.form === "prefix" ? containsWhole(row.text, name.word, true) : containsWhole(row.text, name.name)) add(name);
    }
    return uses;
  }

  private scopesOf({ form }: Name, place: Place, file: string): string[] | undefined {
    if (form === "api") return place.kinds();
    return form === "flag" || place.before.endsWith("--") ? programsGiven(this.search.programs, place, file) : [];
  }

  /** The longest metric that a word ends in, since programs put a prefix of their own before it. */
  private metricIn(word: string): Name | undefined {
    const parts = word.slice(-300).split("_");
    for (let start = 0; start === 0 || start < parts.length - 2; start++) {
      const name = parts.slice(start).join("_");
      const metric = this.metrics.get(name) ?? this.metrics.get(name.replace(seriesSuffix, ""));
      if (metric) return metric;
    }
    return undefined;
  }
}
