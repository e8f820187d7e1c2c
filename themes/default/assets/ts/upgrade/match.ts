// Decides whether a word of a reader's file is a use of a name, as generator/internal/analyze/uses/match.go does.
import type { Name } from "./data";
import type { Row } from "./outline";

type Answer = "yes" | "maybe" | undefined;

/** Bounds the text beside a word, since a whole file may be one line. */
export const nearby = 200;

/** "WarmCache: true", "WarmCache=false" */
const switched = /^["']?\s*[=:]\s*["']?(?:true|false)/i;
const kindKey = /\bkind["']?\s*:\s*["']?$/i;
const kindField = /\bkind["']?\s*:\s*["']?([A-Z]\w*)/g;
/** Under a key such as extraArgs, kubeadm and Helm write flags without their dashes. */
const argumentsKey = /(?:args|arguments|flags|-arg)$/i;
const openArguments = /(?:args|arguments|flags)["']?:\s*\{(?:[^}]*,)?\s*["']?$/i;
/** Follows a key or a named argument. */
const assigns = /^["']?\s*(?:=(?!=)|:(?!:))/;
/** Has a group for the "jar" of "jar." and "jar::", which is empty after a call. */
const qualified = /(\w*)(?:\.|::|->)$/;
/** Has a group for the key before a value, or the command before a subcommand. */
const valueOf = /([\w-]+)["']?(?:\s*[=:]+\s*|[ .#])["']?$/;
const onlyQuotes = /^["']*$/;

function answer(isSure: boolean, isPossible = false): Answer {
  if (isSure) return "yes";
  return isPossible ? "maybe" : undefined;
}

function isDistinctive(word: string): boolean {
  return /[_-]/.test(word) || (/^.+[A-Z]/.test(word) && /[a-z]/.test(word));
}

function isTypeName(word: string): boolean {
  return /^[A-Z]/.test(word);
}

/** Whether a variable is named for a type: resp or old_response for Response. */
function resembles(variable: string, type: string): boolean {
  const [own, name] = [variable.toLowerCase(), type.toLowerCase()];
  return own.length > 2 && (name.startsWith(own) || (name.length > 3 && own.includes(name)));
}

/** Looks for a name that no letter, digit or underscore continues. A prefix may go on. */
export function containsWhole(text: string, name: string, isPrefix = false): boolean {
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1)) && (isPrefix || !/\w/.test(text.charAt(at + name.length)))) return true;
  }
  return false;
}

/** What the file as a whole and the site say. */
export interface Context {
  mentions: (word: string) => boolean;
  ambiguous: string[];
}

/** A word of a row, with the text on both sides of it. */
export class Place {
  readonly before: string;
  readonly after: string;

  constructor(
    readonly row: Row,
    at: number,
    readonly word: string,
  ) {
    this.before = row.text.slice(Math.max(0, at - nearby), at);
    this.after = row.text.slice(at + word.length, at + word.length + nearby);
  }

  match({ name, form, word, owner = "" }: Name, context: Context): Answer {
    if (this.word !== word) {
      // Notes write "GlusterFS" for the key glusterfs.
      const isProperNoun = form === "identifier" && isTypeName(word) && isDistinctive(word);
      return answer(false, isProperNoun && [this.row.key, this.row.value].includes(this.word));
    }
    switch (form) {
      case "flag":
        return answer(this.isFlag(name.slice("--".length)));
      case "gate":
        // A gate may be named like a kind of object or a plugin, and is then recognized by its value.
        return answer(this.isWhole(name) && (!context.ambiguous.includes(name) || switched.test(this.after)) && !kindKey.test(this.before));
      case "identifier":
        return this.matchIdentifier();
      case "member":
        return this.matchMember(owner, context);
      case "argument":
        return this.isArgument() ? answer(this.isInCallOf(owner), context.mentions(owner)) : undefined;
      case "pair":
        return answer(this.follows(owner));
      default:
        return answer(this.isWhole(name));
    }
  }

  /** The kind beside an API version, if there is one. */
  kinds(): string[] {
    const field = this.row.key === "apiVersion" ? this.row.parent?.field("kind") : undefined;
    const kinds = [...(field?.text ?? this.before + this.after).matchAll(kindField)].map((match) => match[1] ?? "");
    return kinds.length === 1 ? kinds : [];
  }

  isInRuleName(): boolean {
    return /[\w-]:$/.test(this.before) || /^:[\w-]/.test(this.after);
  }

  /** The text before a name that ends in the word, unless the name is not there or goes on. */
  private lead(name: string): string | undefined {
    const text = this.before + this.word;
    return text.endsWith(name) && !/^\.[\w-]/.test(this.after) ? text.slice(0, -name.length) : undefined;
  }

  private isWhole(name: string): boolean {
    const lead = this.lead(name);
    return lead !== undefined && !/\w-*$/.test(lead) && !(/\.-*$/.test(lead) && /[./-]/.test(name));
  }

  private isFlag(name: string): boolean {
    const lead = this.lead(name);
    if (lead === undefined) return false;
    if (lead.endsWith("-")) return this.isWhole(name);
    const isKey = onlyQuotes.test(lead) && assigns.test(this.after);
    if (isKey || (this.row.key === "name" && this.row.value === name)) return argumentsKey.test(this.row.parentKey());
    return assigns.test(this.after) && openArguments.test(lead);
  }

  /** An everyday word counts only where it is used as code. As a value it may mean anything. */
  private matchIdentifier(): Answer {
    const { row, before, word, after } = this;
    const isCommand = before === "" && row.key === "" && row.parentKey() === "";
    const isKey = onlyQuotes.test(before) && assigns.test(after) && !after.startsWith(" =");
    const isCode = qualified.test(before) || before.endsWith("@") || /^[(!]/.test(after);
    const isType = isTypeName(word) && (row.key === "" || word === row.value);
    const isValue = word === row.value || /^["']/.test(after) || /(?:=|--)$/.test(before);
    return answer(isDistinctive(word) || isCommand || isKey || isCode || isType || this.isArgument(), isValue);
  }

  /** The owner may be a variable, since "Config.load" is used as "settings.load". */
  private matchMember(owner: string, { mentions }: Context): Answer {
    const distinctive = isDistinctive(this.word);
    const isOwner = (name: string): boolean => name.toLowerCase() === owner.toLowerCase();
    if (this.before === "" && this.word === this.row.key) {
      const parent = this.row.parentKey();
      return answer(isOwner(parent) || (distinctive && (parent === "" || isTypeName(owner))), distinctive);
    }
    const qualifier = qualified.exec(this.before)?.[1];
    if (qualifier === undefined) return answer(distinctive || containsWhole(this.before, owner), isTypeName(this.word) && mentions(owner));
    if (isOwner(qualifier)) return "yes";
    if (isTypeName(qualifier) && isTypeName(owner)) return answer(false, distinctive);
    return answer(distinctive || resembles(qualifier, owner), true);
  }

  private isArgument(): boolean {
    const opensLine = /^[ "':]*$/.test(this.before) && !this.after.startsWith(" = ");
    return assigns.test(this.after) && (opensLine || /[(,{][ "':]*$/.test(this.before));
  }

  private isInCallOf(name: string): boolean {
    return name === "" || containsWhole(this.before, name) || containsWhole(this.row.parent?.text.slice(-nearby) ?? "", name);
  }

  private follows(owner: string): boolean {
    const key = this.before === "" ? this.row.parentKey() : valueOf.exec(this.before)?.[1];
    return key?.toLowerCase().endsWith(owner.toLowerCase()) ?? false;
  }
}
