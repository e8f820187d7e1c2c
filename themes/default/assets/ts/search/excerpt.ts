import { element } from "../lib/dom";
import { spans, words, type Span } from "./token";

/** The places of the terms in a text, in order, with those that touch made one. */
function places(text: string, terms: Set<string>): Span[] {
  const merged: Span[] = [];
  for (const word of words(text)) {
    // "kube" marks that much of kube-proxy, though the whole word starts with it too.
    const found = spans(word).filter((span) => terms.has(span.term));
    const whole = word.parts.every((part) => terms.has(part.term));
    const inner = found.filter((span) => span.end - span.start < word.end - word.start);
    for (const span of (whole || inner.length === 0 ? found : inner).sort((a, b) => a.start - b.start)) {
      const last = merged.at(-1);
      if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
      else merged.push({ ...span });
    }
  }
  return merged;
}

/** Moves a cut to the next space, if one is near, and never parts a surrogate pair. */
function boundary(text: string, at: number): number {
  const space = text.indexOf(" ", at);
  if (space >= 0 && space < at + 20) return space;
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
}

/** Where the stretch with the most different terms starts. */
function bestStart(text: string, marks: Span[], length: number): number {
  const variety = (start: number): number =>
    new Set(marks.filter((mark) => mark.start >= start && mark.end <= start + length).map((mark) => mark.term)).size;
  let best = 0;
  let most = variety(0);
  for (const mark of marks) {
    const start = Math.max(0, Math.min(mark.start - 40, text.length - length));
    const count = variety(start);
    if (count > most) [best, most] = [Math.min(boundary(text, start), mark.start), count];
  }
  return best;
}

/** About length characters of a text, with the terms marked. */
export function excerpt(text: string, terms: Set<string>, length = Infinity): (Node | string)[] {
  const marks = places(text, terms);
  const start = bestStart(text, marks, length);
  const end = boundary(text, Math.min(start + length, text.length));
  const nodes: (Node | string)[] = [start > 0 ? "…" : ""];
  let at = start;
  for (const mark of marks) {
    if (mark.start < start || mark.start >= end) continue;
    nodes.push(text.slice(at, mark.start), element("mark", {}, text.slice(mark.start, mark.end)));
    at = mark.end;
  }
  return [...nodes, text.slice(at, Math.max(at, end)), Math.max(at, end) < text.length ? "…" : ""];
}
