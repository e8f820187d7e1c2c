// This file and the generator's search/token.go must cut text alike; a test in the browser compares them.

/** A term and its place in a text. */
export interface Span {
  term: string;
  start: number;
  end: number;
}

/** A word, with the pieces between its - _ . and /, and the humps of those. */
export interface Word extends Span {
  pieces: Span[];
  /** The smallest parts: each piece's humps, or the piece if it has none. */
  parts: Span[];
  /** Chinese, Japanese or Korean: one character, or a pair. */
  ideographs: number;
}

const ideograph = "[ー\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hang}]";
const letter = `(?:(?!${ideograph}|\ufe0f)[\\p{L}\\p{N}\\p{M}])`;
/** An ideograph with a look at the next, or letters that up to two of - _ . and / may join. */
const wordPattern = new RegExp(`(${ideograph})(?=(${ideograph})?)|${letter}(?:[-_./]{0,2}${letter})*`, "gu");
/** A dot between digits parts nothing. */
const piecePattern = /(?:\d\.(?=\d)|[^-_./])+/g;
/** pod|Name, HTTP|Server, go|1.21 */
const humpStart = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z])(?=\d+\.)/;

/** Drops case, accents and width. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/ς/g, "σ")
    .normalize();
}

function span(text: string, start: number): Span {
  return { term: fold(text), start, end: start + text.length };
}

/** The words of a text. Ideographs give each character and each pair of neighbours. */
export function words(text: string): Word[] {
  const found: Word[] = [];
  for (const { 0: whole, 1: first, 2: second, index } of text.matchAll(wordPattern)) {
    const word: Word = { ...span(whole, index), pieces: [], parts: [], ideographs: first ? 1 : 0 };
    found.push(word);
    if (second) found.push({ ...word, ...span(whole + second, index), ideographs: 2 });
    if (first) continue;
    for (const piece of whole.matchAll(piecePattern)) {
      let start = index + piece.index;
      word.pieces.push(span(piece[0], start));
      const humps = piece[0].split(humpStart);
      for (const hump of humps) {
        if (humps.length === 1 || hump.length > 1 || hump > "\x7f") word.parts.push(span(hump, start));
        start += hump.length;
      }
    }
  }
  return found;
}

/** Every term that the index holds for a word. */
export function spans(word: Word): Span[] {
  return [word, ...word.pieces, ...word.parts];
}

/** How many characters two texts share at their start. */
export function sharedStart(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return i;
}
