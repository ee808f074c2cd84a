// The text box of a custom answer.
import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { plainText } from "../index.js";
import type { Context } from "./context.js";

/** Safari ends a composition before it reports the Enter that ended it. */
const IME_KEY_CODE = 229;

export const isComposing = (event: KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === IME_KEY_CODE;

/** With `sendsOnEnter` it is one line. Otherwise Enter starts a new line. */
export function box(context: Context, step: number, sendsOnEnter: boolean): TemplateResult {
  const text = context.view.steps[step]?.typing ?? "";
  const hidden = context.questions[step]?.hidden?.[0];
  const set = (next: string): void => context.act({ type: "custom", text: next });
  const move = (event: Event, direction: "undo" | "redo"): void => {
    event.preventDefault();
    set(context.history.move(step, direction, text));
  };
  const onInput = (event: InputEvent): void => {
    // A composition is one step of undo.
    if (!event.isComposing) context.history.record(step, text);
    set((event.target as HTMLTextAreaElement).value);
  };
  const onBeforeInput = (event: InputEvent): void => {
    if (event.inputType === "historyUndo" || event.inputType === "historyRedo") {
      move(event, event.inputType === "historyUndo" ? "undo" : "redo");
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    const chord = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (isComposing(event)) return;
    if (chord === "z" || chord === "y") move(event, chord === "y" || event.shiftKey ? "redo" : "undo");
    if (event.key === "Enter" && sendsOnEnter && !event.shiftKey) {
      event.preventDefault();
      context.act({ type: "send" });
    }
  };
  return html`<textarea
    rows=${sendsOnEnter ? 1 : 2}
    dir="auto"
    aria-label=${context.labels.custom}
    placeholder=${hidden ? plainText(hidden.description ?? hidden.label) : context.labels.placeholder}
    ?disabled=${context.disabled}
    .value=${live(text)}
    @input=${onInput}
    @compositionstart=${() => context.history.record(step, text)}
    @beforeinput=${onBeforeInput}
    @keydown=${onKey}
  ></textarea>`;
}
