// Finds the site's names in a reader's text, as generator/internal/analyze/uses does. Only names and places leave this file.
import type { Name } from "./data";

export interface Use {
  name: string;
  /** Those of the subject's programs or kinds that the file names. None stands for any. */
  scopes: string[];
  /** As in "agent.env:3". A use that came with the address has none. */
  place?: string;
}

// Each pattern takes the longest run that could be one name of its sort, so that only whole names are found.
const dottedWord = /[\w.-]+/g;
const plainWord = /[\w-]+/g;
const metricWord = /[\w-]+(?::[\w-]+)*/g;
const apiVersion = /(?<![\w.-])[\w.-]+\/v\d[\w-]*/g;

const finalDots = /(?<!\.)\.+$/;
/** A histogram's series have its name and one of these. */
const seriesSuffix = /_(?:bucket|sum|count)$/;
/** "WarmCache: true", "WarmCache=false" */
const switched = /^["']?\s*[=:]\s*["']?(?:true|false)/i;
const kindKey = /\bkind["']?\s*:\s*["']?$/i;
/** Under a key such as extraArgs, kubeadm and Helm write flags without their dashes. */
const argumentsKey = /(?:args|arguments|flags|-arg)["']?:\s*(?:[[{]\s*)?$/i;
/** "- name: sync-period" or "sync-period: 5s", with a group for each. */
const argumentName = /^[\s-]*(?:name:\s*["']?([a-z][\w.-]*)["']?\s*$|["']?([a-z][\w.-]*)["']?[:=])/;
/** A # starts a comment at the start of a line, or between spaces. */
const comment = /(?:^|\s)#(?:\s.*)?$|^\s*#.*/;

/** Bounds the look around a name, since a whole file of JSON may be one line. */
const nearby = 40;

/** Whether name stands where no character of the class continues it. */
function containsWhole(text: string, name: string, continues: RegExp): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!continues.test(text.charAt(at - 1)) && !continues.test(text.charAt(at + name.length))) return true;
  }
  return false;
}

export class Scanner {
  private readonly builtIn: Map<string, Name>;
  private readonly own: Name[];

  constructor(names: Name[]) {
    this.builtIn = new Map(names.filter(({ own }) => !own).map((name) => [`${name.sort} ${name.name}`, name]));
    this.own = names.filter(({ own }) => own);
  }

  scan(file: string, text: string): Use[] {
    const whole = `${file}\n${text}`.toLowerCase();
    const known = new Map<Name, string[]>();
    const scopesOf = (name: Name): string[] => {
      const scopes = known.get(name) ?? (name.scopes ?? []).filter((scope) => containsWhole(whole, scope.toLowerCase(), /[a-z\d]/));
      known.set(name, scopes);
      return scopes;
    };
    const uses: Use[] = [];
    let argumentsIndent = -1;
    for (const [i, typed] of text.split(/\r\n|\r|\n/).entries()) {
      const line = typed.replace(comment, "");
      if (line.trim() === "") continue;
      const indent = /^[ \t-]*/.exec(line)?.[0].length ?? 0;
      if (indent <= argumentsIndent) argumentsIndent = -1;
      const place = `${file}:${String(i + 1)}`;
      const found = this.namesIn(line);
      for (const name of found) uses.push({ name: name.name, scopes: scopesOf(name), place });
      // Such a flag gets no program: a file of this sort configures several, and names them in its own way.
      const argument = argumentsIndent >= 0 ? this.argumentIn(line) : undefined;
      if (argument && !found.has(argument)) uses.push({ name: argument.name, scopes: [], place });
      if (argumentsIndent < 0 && argumentsKey.test(line)) argumentsIndent = indent;
    }
    return uses;
  }

  private namesIn(line: string): Set<Name> {
    const found = new Set<Name>();
    const look = (sort: string, word: string): void => {
      const name = this.builtIn.get(`${sort} ${word}`);
      if (name) found.add(name);
    };
    for (const [run] of line.matchAll(dottedWord)) {
      const word = run.endsWith(".") ? run.slice(0, run.search(finalDots)) : run;
      look("flag", word);
      if (word.includes(".")) look("gate", word.replace(/^-/, ""));
    }
    for (const { 0: word, index } of line.matchAll(plainWord)) {
      // A gate may be named like a kind of object or a plugin, and is then told by its value.
      const gate = this.builtIn.get(`gate ${word}`);
      if (!gate || kindKey.test(line.slice(Math.max(0, index - nearby), index))) continue;
      if (!gate.ambiguous || switched.test(line.slice(index + word.length, index + word.length + nearby))) found.add(gate);
    }
    for (const [word] of line.matchAll(metricWord)) {
      look("metric", word);
      look("metric", word.replace(seriesSuffix, ""));
    }
    for (const [word] of line.matchAll(apiVersion)) look("api", word);
    for (const name of this.own) {
      if (containsWhole(line, name.name, /\w/)) found.add(name);
    }
    return found;
  }

  private argumentIn(line: string): Name | undefined {
    const match = argumentName.exec(line);
    return match ? this.builtIn.get(`flag --${match[1] ?? match[2] ?? ""}`) : undefined;
  }
}
