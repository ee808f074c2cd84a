// The keys of a card.
import { html, type TemplateResult } from "lit-html";
import type { Question, Step } from "../index.js";
import { isComposing } from "./box.js";
import type { Context } from "./context.js";
import { openCustom } from "./options.js";

export function onKey(context: Context, question: Question, step: Step, event: KeyboardEvent): void {
  if (context.disabled || event.altKey || isComposing(event)) return;
  // Held down on Send, it would press the confirmation too.
  if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement)
    return event.preventDefault();
  // The browser types the character into whatever has the focus next.
  if (isForBox(context, question, event)) return context.focus(".current textarea");
  const handle = handler(context, question, step, event);
  if (!handle) return;
  event.preventDefault();
  // A key that is held down would run through every question and send.
  if (!event.repeat) handle();
}

function isForBox({ view }: Context, question: Question, event: KeyboardEvent): boolean {
  const isCharacter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  return isCharacter && question.kind === "open" && view.phase !== "confirming";
}

/** The key that has moved the focus, while no other key has come since. */
let typed = "";

function focusByKey(context: Context, question: Question, before: string, pressed: string): void {
  const keys = [...question.options.map(({ key }) => key ?? ""), question.custom_key ?? ""];
  typed =
    keys.find((key) => key === before + pressed) ??
    keys.find((key) => key === pressed) ??
    keys.find((key) => key.startsWith(pressed)) ??
    "";
  if (typed) context.focus(`.current .pill[data-key="${CSS.escape(typed)}"]`);
}

function handler(
  context: Context,
  question: Question,
  step: Step,
  event: KeyboardEvent,
): (() => void) | undefined {
  const target = event.target as HTMLElement;
  const add = event.shiftKey;
  const before = target.dataset.key === typed ? typed : "";
  typed = "";
  if (event.ctrlKey || event.metaKey)
    return event.key === "Enter" ? () => context.act({ type: "send" }) : undefined;
  if (event.key === "Escape") return () => escape(context, target);
  if (target instanceof HTMLTextAreaElement || context.view.phase === "confirming") return undefined;

  const forward = target.matches(":dir(rtl)") ? "ArrowLeft" : "ArrowRight";
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    return () => context.act({ type: event.key === forward ? "next" : "previous" });
  }
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const sibling = event.key === "ArrowDown" ? target.nextElementSibling : target.previousElementSibling;
    return () =>
      target.matches(".pill")
        ? (sibling as HTMLElement | null)?.focus()
        : context.focus(".current :is(.pill, textarea)");
  }
  // A focused button keeps its own Space.
  if (event.key === " ")
    return target instanceof HTMLButtonElement ? undefined : () => context.act({ type: "space", add });

  // Shift turns a digit into a sign, so digits go by their place on the keyboard.
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toUpperCase();
  if (key.length === 1 && step.has_long_keys) return () => focusByKey(context, question, before, key);
  if (key === question.custom_key) return () => openCustom(context, add);
  return question.options.some((option) => option.key === key)
    ? () => context.act({ type: "pick", key, add })
    : undefined;
}

function escape(context: Context, target: HTMLElement): void {
  if (context.view.phase === "confirming") return context.act({ type: "cancel" });
  context.show({});
  if (target instanceof HTMLTextAreaElement) context.focus(".card");
  else target.blur();
}

export function help({ labels, questions }: Context, question: Question, step: Step): TemplateResult {
  const keys = question.options.map((option) => option.key).filter((key) => key?.length === 1);
  const then = step.has_long_keys ? " Enter" : "";
  const lines: [boolean, string, string][] = [
    [keys.length > 0, keys.join(" ") + then, labels.help_pick],
    [!!step.custom_key, step.custom_key + then, labels.custom],
    [keys.length > 0 && !then, `Shift ${keys[0]}`, labels.help_add],
    [keys.length > 0, "Space", labels.help_space],
    [questions.length > 1, "← →", labels.help_step],
    [true, "Ctrl/⌘ Enter", labels.send],
    [true, "Esc", labels.help_leave],
  ];
  const line = ([, pressed, meaning]: [boolean, string, string]): TemplateResult =>
    html`<dt>${pressed.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt>
      <dd>${meaning}</dd>`;
  return html`<dl class="help">${lines.filter(([applies]) => applies).map(line)}</dl>`;
}
