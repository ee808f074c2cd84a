// Moves text into a WebAssembly module and JSON out of it.

interface Exports {
  memory: WebAssembly.Memory;
  input(size: number): number;
  output(): number;
  call(size: number): number;
  parse(size: number, keepOther: boolean): number;
  might_ask(size: number): number;
}

interface Server {
  process?: { getBuiltinModule?(name: "node:fs"): { readFileSync(url: URL): BufferSource } };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();
/** A UTF-16 unit takes at most three bytes of UTF-8. */
const BYTES_A_UNIT = 3;

export class Wasm {
  #room = new Uint8Array();

  private constructor(readonly exports: Exports) {}

  static async load(url: URL): Promise<Wasm> {
    const files =
      url.protocol === "file:" ? (globalThis as Server).process?.getBuiltinModule?.("node:fs") : undefined;
    const { instance } = await WebAssembly.instantiate(files?.readFileSync(url) ?? (await download(url)));
    return new Wasm(instance.exports as unknown as Exports);
  }

  /** Returns the bytes that `text` took. A lone surrogate becomes U+FFFD, which keeps every offset. */
  write(text: string): number {
    if (typeof text !== "string") throw new TypeError(`askmark takes a string, not ${typeof text}`);
    // When the memory grows, the view of it is emptied.
    if (this.#room.length <= text.length * BYTES_A_UNIT) {
      const size = Math.max(text.length * BYTES_A_UNIT + 1, 1 << 16);
      const start = this.exports.input(size) >>> 0;
      this.#room = new Uint8Array(this.exports.memory.buffer, start, size);
    }
    return encoder.encodeInto(text, this.#room).written;
  }

  read<T>(size: number): T {
    const text = decoder.decode(
      new Uint8Array(this.exports.memory.buffer, this.exports.output() >>> 0, Math.abs(size)),
    );
    if (size < 0) throw new Error(text);
    return JSON.parse(text) as T;
  }

  call<T>(name: string, ...args: unknown[]): T {
    return this.read(this.exports.call(this.write([name, ...args.map(toJson)].join("\n"))));
  }
}

function toJson(value: unknown): string {
  const json = JSON.stringify(value ?? null);
  // JSON writes a lone surrogate as an escape, which is no Rust string.
  if (!json.includes("\\ud")) return json;
  return JSON.stringify(value, (_, part: unknown) => (typeof part === "string" ? part.toWellFormed() : part));
}

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`askmark cannot load ${url.href}: status ${response.status}`);
  return response.arrayBuffer();
}
