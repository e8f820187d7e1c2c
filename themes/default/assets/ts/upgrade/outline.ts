// Nests the lines of a reader's file, as generator/internal/analyze/uses/outline.go does with a YAML library.

/** A line of text, or an entry of a YAML or JSON collection, with the rows that are nested in it. */
export class Row {
  readonly children: Row[] = [];
  /** "key: value" for an entry that has a key. */
  readonly text: string;

  constructor(
    readonly line = 0,
    readonly key = "",
    readonly value = "",
    readonly parent?: Row,
  ) {
    this.text = key ? `${key}: ${value}` : value;
    parent?.children.push(this);
  }

  /** Only a small mapping describes an object or a container, and a search of a large one for each child would be slow. */
  field(key: string): Row | undefined {
    return this.children.slice(0, 100).find((child) => child.key === key);
  }

  /** The key of the nearest row above that has one. */
  parentKey(): string {
    return this.parent ? this.parent.key || this.parent.parentKey() : "";
  }
}

const maxDepth = 32;
const documentStart = /^---(?:\s|$)/;
const dataStart = /^(?:#.*\n|\s)*(?:---|[{[]\s*["{[]|- |[\w./-]+:\s)/;
/** The lines of C and Rust that start like a comment. */
const directive = /^#(?:include|import|define|if|elif|\[)/;
const quotedOrComment = /"[^"]*"|'[^']*'|\s#(?:\s.*)?$/g;
const keyAndValue = /^["']?([\w./-]+)["']?\s*:(?:\s+(.*))?$/;
const flowStart = /^(?:\[|\{(?!\{))/;
/** A comment, a quoted scalar, a mark, or a plain scalar. */
const flowToken = /\s*(#.*|"(?:[^"\\]|\\.)*"|'[^']*'|[,:[\]{}]|(?:[^\s,:[\]{}]|:(?=[^\s,[\]{}])| +(?=[^\s#,:[\]{}]))+)/y;

function isData(file: string, text: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(file) || (!/\.\w+$/.test(file) && dataStart.test(text));
}

function withoutComment(text: string): string {
  if (text.startsWith("//") || (text.startsWith("#") && !directive.test(text))) return "";
  return text.replace(quotedOrComment, (found) => (/^\s/.test(found) ? "" : found));
}

function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, "$2").replace(/\\[nt]/g, " ");
}

/** Adds a collection such as {a: [b]} that starts on a line, and returns the last line that it takes. */
function addFlow(into: Row, start: string, lines: string[], first: number): number {
  const open: Row[] = [];
  let [key, scalar, keyLine, scalarLine] = ["", "", 0, 0];
  const add = (line: number): Row => {
    const row = new Row(key ? keyLine : line, key, unquoted(scalar), open.at(-1));
    key = scalar = "";
    return row;
  };
  for (let i = first; i < lines.length; i++) {
    const text = i === first ? start : (lines[i] ?? "");
    flowToken.lastIndex = 0;
    for (let match = flowToken.exec(text); match; match = flowToken.exec(text)) {
      const token = match[1] ?? "";
      if (token === ":") [key, scalar, keyLine] = [unquoted(scalar), "", scalarLine];
      else if ("[{".includes(token)) open.push(open.length === 0 || open.length > maxDepth ? into : add(i + 1));
      else if (!",]}".includes(token)) [scalar, scalarLine] = [`${scalar} ${token.replace(/^#.*/, "")}`.trim(), i + 1];
      else if (key || scalar) add(scalarLine);
      if ("]}".includes(token)) open.pop();
      if (open.length > 0) continue;
      new Row(i + 1, "", text.slice(flowToken.lastIndex).trim(), into);
      return i;
    }
  }
  add(scalarLine);
  return lines.length;
}

/** A root row for each document of a file. */
export function outline(file: string, content: string): Row[] {
  const [lines, hasFlow] = [content.split(/\r\n|\r|\n/), isData(file, content)];
  const roots = [new Row()];
  let open = roots.map((row) => ({ row, indent: -1 }));
  const top = (): Row => open.at(-1)?.row ?? new Row();
  const place = (line: number, indent: number, key: string, value: string): void => {
    while ((open.at(-1)?.indent ?? -1) >= indent || open.length > maxDepth) open.pop();
    open.push({ row: new Row(line, key, unquoted(value), top()), indent });
  };
  let continues = false;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i] ?? "";
    let [indent, text] = [line.length - line.trimStart().length, withoutComment(line.trim()).trim()];
    if (documentStart.test(line)) {
      open = [{ row: new Row(), indent: -1 }];
      roots.push(top());
    } else if (continues || text.startsWith("{{")) {
      new Row(i + 1, "", unquoted(text), top()); // a template's action may have any indentation
    } else if (text) {
      for (; text.startsWith("- "); indent += "- ".length) {
        text = text.slice("- ".length).trim();
        if (keyAndValue.test(text)) place(i + 1, indent + 1, "", "");
      }
      const [, key = "", value = ""] = keyAndValue.exec(text) ?? ["", "", text];
      const isFlow = hasFlow && flowStart.test(value);
      place(i + 1, indent, key, isFlow ? "" : value);
      if (isFlow) i = addFlow(top(), value, lines, i);
    }
    if (text) continues = text.endsWith("\\");
  }
  return roots;
}
