// Turns what a reader drops into texts: a file gives one, and a packed chart one for each of its files.

interface Texts {
  read: [name: string, text: string][];
  /** The names of those that are no text, or too large. */
  unread: string[];
}

const largestFile = 32 << 20;
const maxPackedDepth = 4;
const packedName = /\.(?:tgz|tar\.gz)$/i;
/** In a packed chart these must be text. Its pictures need not be. */
const textName = /\.(?:ya?ml|json|toml|ini|conf|env|txt|xml|sh)$/i;

/** Decodes by the byte order mark, which Windows' tools write. What is no text gives undefined. */
function decode(bytes: Uint8Array): string | undefined {
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  const content = new TextDecoder(encoding).decode(bytes);
  return content.slice(0, 1024).includes("\0") ? undefined : content;
}

/** The files of a tar archive. A long name stands in an entry of its own, before the file. */
function* untar(bytes: Uint8Array<ArrayBuffer>): Generator<[string, Uint8Array<ArrayBuffer>]> {
  const block = 512;
  const text = (from: number, length: number): string => new TextDecoder().decode(bytes.subarray(from, from + length)).split("\0")[0] ?? "";
  let longName: string | undefined;
  for (let at = 0; bytes[at]; ) {
    const [size, type, start] = [parseInt(text(at + 124, 12), 8), text(at + 156, 1), at + block];
    if (!(size >= 0 && start + size <= bytes.length)) throw new Error("the archive is damaged");
    const name = longName ?? [text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    if (type === "0" || type === "") yield [name, bytes.subarray(start, start + size)];
    longName = { L: text(start, size), x: /^\d+ path=(.*)$/m.exec(text(start, size))?.[1] }[type];
    at = start + Math.ceil(size / block) * block;
  }
}

export async function readTexts(name: string, file: Blob): Promise<Texts> {
  const texts: Texts = { read: [], unread: [] };
  let room = largestFile;
  const bytesOf = async (stream: ReadableStream<Uint8Array>): Promise<Uint8Array<ArrayBuffer>> => {
    const bounded = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, out): void {
        if ((room -= chunk.length) < 0) throw new Error("the file is too large");
        out.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(stream.pipeThrough(bounded)).arrayBuffer());
  };
  const add = async (path: string, bytes: Uint8Array<ArrayBuffer>, depth: number): Promise<void> => {
    const content = decode(bytes);
    if (packedName.test(path) && depth < maxPackedDepth) {
      const archive = await bytesOf(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
      for (const [member, data] of untar(archive)) await add(`${path}/${member}`, data, depth + 1);
    } else if (content !== undefined) {
      texts.read.push([path, content]);
    } else if (depth === 0 || textName.test(path) || packedName.test(path)) {
      texts.unread.push(path);
    }
  };
  try {
    await add(name, await bytesOf(file.stream()), 0);
  } catch {
    texts.unread.push(name); // also a folder
  }
  return texts;
}
