// Narrows a plan to what a reader uses, as plan.NarrowTo does in Go, and keeps the names in the URL.
import type { Plan } from "./compare";
import type { Term } from "./data";
import { holds, subjectsOf, type Entry } from "./entry";
import type { Use } from "./scan";

/** What an entry does to one used name. With doubt, it may or may not break it. */
export interface Touch {
  name: string;
  stage: string | undefined;
  harm: "broken" | "doubt" | undefined;
  unsure: boolean;
  places: string[];
}

/** The value in the URL for files in which no name was found, and the mark of a word that may mean something else. */
const [nothing, unsureMark] = ["-", "?"];

function escape(name: string): string {
  return name.replace(/[%,@]/g, encodeURIComponent);
}

function unescape(name: string): string {
  return name.replace(/%(25|2C|40)/g, decodeURIComponent);
}

/** As in "WarmCache,--config@agent": each name once, with its programs or kinds. */
export function toQuery(uses: Use[]): string {
  const items = uses.map(({ name, scopes, unsure }) => [name, ...scopes, ...(unsure ? [unsureMark] : [])].map(escape).join("@"));
  return [...new Set(items)].sort().join(",") || nothing;
}

/** undefined stands for a plan that is not narrowed. */
export function fromQuery(value: string | null): Use[] | undefined {
  if (!value) return undefined;
  const items = value.split(",").filter((item) => item !== "" && item !== nothing);
  return items.map((item) => {
    const [name = "", ...marks] = item.split("@").map(unescape);
    return { name, scopes: marks.filter((mark) => mark !== unsureMark), unsure: marks.includes(unsureMark) };
  });
}

/** The ranks of an entry that touches what is used, the most pressing first. */
const rank = { removesIt: 0, breaksIt: 1, mayBreakIt: 2, deprecatesIt: 3, needsAction: 4, removesSomething: 5, movesIt: 6, namesIt: 7 };

function urgencyOf({ harm, stage }: Pick<Touch, "harm" | "stage">): number {
  if (harm === "broken") return stage === "removed" ? rank.removesIt : rank.breaksIt;
  if (harm === "doubt") return rank.mayBreakIt;
  if (stage === "deprecated") return rank.deprecatesIt;
  return stage ? rank.movesIt : rank.namesIt;
}

/** The names that an entry breaks, and the subjects that it only names. */
function termsOf(entry: Entry): Term[] {
  const subjects = subjectsOf(entry);
  const namesGate = subjects.some(({ label }) => label.sort === "gate");
  const named = subjects.flatMap(({ label: { name }, stage, scopes }): Term[] => {
    // --feature-gates in a note about a gate is nothing to those who set other gates.
    if (namesGate && name.endsWith("-gates")) return [];
    if (stage === "removed") return entry.record ? [{ name, role: "taken", stage, scopes }] : [];
    return [{ name, scopes, ...(stage ? { stage } : {}) }];
  });
  return [...entry.notes.flatMap(({ terms = [] }) => terms), ...named];
}

/** Allows for a note's plural, as in "NetworkPolicies", and for a file's "NetworkPolicyList". */
function concerns({ scopes = [], role }: Term, use: Use): boolean {
  const spellings = use.scopes
    .map((scope) => scope.replace(/List$/, ""))
    .flatMap((scope) => [scope, `${scope}List`, `${scope}s`, `${scope}es`, `${scope.replace(/y$/, "")}ies`]);
  const isInScope = scopes.length === 0 || spellings.length === 0 || scopes.some((scope) => spellings.includes(scope));
  return isInScope && (!use.unsure || role === "taken");
}

function judge(entry: Entry, { role, stage, restored }: Term, use: Use): Pick<Touch, "harm" | "stage"> {
  if (!holds(entry) || (entry.undone && restored)) return { harm: undefined, stage: undefined };
  if (!role) return { harm: undefined, stage };
  if (use.unsure) return { harm: "doubt", stage: undefined };
  return { harm: role === "taken" ? "broken" : "doubt", stage };
}

export class Usage {
  private readonly byName = new Map<string, Use[]>();
  private readonly known = new WeakMap<Entry, Touch[]>();

  constructor(uses: Use[]) {
    for (const use of uses) {
      const same = this.byName.get(use.name) ?? [];
      same.push(use);
      this.byName.set(use.name, same);
    }
  }

  names(): string[] {
    return [...this.byName].filter(([, uses]) => uses.some(({ unsure }) => !unsure)).map(([name]) => name);
  }

  /** The used names that an entry touches, the most pressing first. */
  touches(entry: Entry): Touch[] {
    const touches = this.known.get(entry) ?? this.findTouches(entry);
    this.known.set(entry, touches);
    return touches;
  }

  /** Why it is not known whether an entry breaks the reader's files, if it is not. */
  unchecked(entry: Entry): "doubt" | "nameless" | undefined {
    const harm = this.touches(entry)[0]?.harm;
    if (!holds(entry) || harm === "broken") return undefined;
    return harm ?? (entry.notes.some(({ nameless }) => nameless) ? "nameless" : undefined);
  }

  /** Of what touches nothing, it keeps what concerns everyone: what needs action, what is lost, security, and the unchecked. */
  narrow(plan: Plan): Plan {
    const touches = (entry: Entry): boolean => this.touches(entry).length > 0;
    const concernsEveryone = (entry: Entry): boolean => entry.group === "action" || !!entry.change?.security || !!this.unchecked(entry);
    return {
      ...plan,
      touching: plan.gained.filter(touches).sort((a, b) => this.urgency(a) - this.urgency(b)),
      gained: plan.gained.filter((entry) => concernsEveryone(entry) && !touches(entry)),
      unknown: plan.unknown.filter((entry) => entry.change?.security === true || touches(entry)),
      confirmed: [],
      dependencies: [],
    };
  }

  /** Each place counts once, with the worst that the entry does to it. */
  private findTouches(entry: Entry): Touch[] {
    const found = termsOf(entry).flatMap((term) =>
      (this.byName.get(term.name) ?? []).filter((use) => concerns(term, use)).map((use) => ({ ...use, ...judge(entry, term, use) })),
    );
    const [touches, seen] = [new Map<string, Touch>(), new Set<string>()];
    for (const { name, stage, harm, unsure, place, word = name } of found.sort((a, b) => urgencyOf(a) - urgencyOf(b))) {
      const [spot, key] = [[word, place].join(" "), [name, stage, unsure].join(" ")];
      if (seen.has(spot)) continue;
      seen.add(spot);
      const touch = touches.get(key) ?? { name, stage, harm, unsure, places: [] };
      if (place) touch.places.push(place);
      touches.set(key, touch);
    }
    return [...touches.values()];
  }

  private urgency(entry: Entry): number {
    const [first] = this.touches(entry);
    if (!first || !holds(entry)) return rank.namesIt;
    if (entry.group === "action") return Math.min(urgencyOf(first), rank.needsAction);
    return entry.effect === "removed" ? Math.min(urgencyOf(first), rank.removesSomething) : urgencyOf(first);
  }
}
