import type * as T from "./types/index.js";
import { Wasm } from "./wasm.js";

const wasm = await Wasm.load(new URL("./parse.wasm", import.meta.url));

/** Finds the questions in a message. Offsets index the string. */
export function parse(markdown: string, options?: { keep_other?: boolean }): T.Parsed {
  const size = wasm.exports.parse(wasm.write(markdown), options?.keep_other === true);
  return size === 0 ? { questions: [] } : wasm.read(size);
}

/** The cheap check for a "Question" badge. It is never false where `parse` finds a question. */
export function mightAsk(markdown: string): boolean {
  return wasm.exports.might_ask(wasm.write(markdown)) > 0;
}
