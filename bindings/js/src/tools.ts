import type * as T from "./types/index.js";
import { Wasm } from "./wasm.js";

const wasm = await Wasm.load(new URL("./tools.wasm", import.meta.url));

type Preset = "chat" | "abcd";

/** The text that teaches an agent to ask within a preset's limits, or within changes to them. */
export function hint(limits: Preset | (Partial<T.Limits> & { preset?: Preset }) = "chat"): string {
  return wasm.call("hint", limits);
}

/** Reads a question tool's input. Without `tool`, it is told by its fields. */
export function importCall(input: unknown, tool?: T.Tool): T.Call {
  return wasm.call("import_call", input, tool);
}

/** Writes questions as a tool's input. It throws if the tool cannot hold a question or an option. */
export function exportCall(questions: T.Question[], tool: T.Tool): T.Call {
  return wasm.call("export_call", questions, tool);
}

/** Reads a tool's result as answers to the call's questions. */
export function readResult(call: T.Call, result: unknown): T.Reading {
  return wasm.call("read_result", call, result);
}

/** Writes answers as the tool's result. */
export function writeResult(call: T.Call, answers: (T.Answer | null)[]): unknown {
  return wasm.call("write_result", call, answers);
}
