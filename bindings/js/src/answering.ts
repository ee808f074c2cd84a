import type * as T from "./types/index.js";
import { Wasm } from "./wasm.js";

const wasm = await Wasm.load(new URL("./answering.wasm", import.meta.url));

/** Writes the answers as a numbered reply. There is one answer a question, and `null` skips it. */
export function formatReply(
  questions: T.Question[],
  answers: (T.Answer | null)[],
  options: T.ReplyOptions = {},
): string {
  return wasm.call("format_reply", questions, answers, options);
}

/** Reads what a person typed, such as `1A 2C`. When unsure, it is custom text. */
export function readAnswers(questions: T.Question[], text: string, saw: T.Saw = "markers"): T.Reading {
  return wasm.call("read_answers", questions, text, saw);
}

/** A draft with nothing answered. It is plain data that can be saved as JSON. */
export function newDraft(questions: T.Question[], settings: Partial<T.DraftSettings> = {}): T.Draft {
  return wasm.call("new_draft", questions, settings);
}

/** The draft after an action. `sent` holds the answers when they are to be sent, which happens once. */
export function applyAction(
  questions: T.Question[],
  draft: T.Draft,
  action: T.Action,
): { draft: T.Draft; sent?: T.Answer[] } {
  const [next, sent] = wasm.call<[T.Draft, T.Answer[] | null]>("apply_action", questions, draft, action);
  return sent ? { draft: next, sent } : { draft: next };
}

/** What to draw for a draft. It throws if the draft does not fit the questions. */
export function viewDraft(
  questions: T.Question[],
  draft: T.Draft,
  words: Partial<T.Words> = {},
): T.DraftView {
  return wasm.call("view_draft", questions, draft, words);
}

/** For each turn of a conversation, where its question stands, or `null` if it asks nothing. */
export function liveness(turns: T.Turn[]): (T.Liveness | null)[] {
  return wasm.call("liveness", turns);
}

/** The index of the one turn whose question is live. */
export function liveQuestion(turns: T.Turn[]): number | null {
  return wasm.call("live_question", turns);
}

/** The placement and the shape of the control. */
export function layout(questions: T.Question[], pages = false): T.Layout {
  return wasm.call("layout", questions, pages);
}

/** A card's title, as plain text. */
export function title(questions: T.Question[], agent: string, words: Partial<T.Words> = {}): string {
  return wasm.call("title", questions, agent, words);
}

/** The status line, as inline markdown. */
export function statusLine(questions: T.Question[], status: T.Status, words: Partial<T.Words> = {}): string {
  return wasm.call("status_line", questions, status, words);
}

/** Inline markdown without its marks. */
export function plainText(inline: string): string {
  return wasm.call("plain_text", inline);
}

/** Inline markdown as runs of text, for drawing without making HTML. */
export function spans(inline: string): T.Span[] {
  return wasm.call("spans", inline);
}

/** An option's label for a button: plain, and with no full stop. */
export function buttonLabel(option: T.QuestionOption): string {
  return wasm.call("button_label", option);
}
