// The card: one question at a time, between a bar and a footer.
import { html, nothing, svg, type TemplateResult } from "lit-html";
import type { Question, Step } from "../index.js";
import type { Context } from "./context.js";
import { help, onKey } from "./keys.js";
import { withCount } from "./labels.js";
import { section } from "./options.js";
import { status } from "./text.js";

/** With more questions than this, only the current one is drawn. */
const MAX_STACKED = 50;

const icon = (path: string, turns = false): TemplateResult =>
  html`<svg class=${turns ? "turns" : ""} viewBox="0 0 16 16" aria-hidden="true">
    ${svg`<path d=${path} />`}
  </svg>`;

export function card(context: Context, question: Question, step: Step): TemplateResult {
  const { questions, view } = context;
  const stacks = context.stablePosition && questions.length <= MAX_STACKED;
  const sections = questions.map((each, index) => {
    const own = view.steps[index];
    return own && (stacks || index === view.step) ? section(context, each, own, index) : nothing;
  });
  // After a click the keys belong to the card again, and not to the button.
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 0 && (event.target as Element).closest("button:not(.custom, .send)"))
      context.focus(".card");
  };
  return html`<div
    class="card"
    role="group"
    aria-label=${context.title}
    tabindex=${context.disabled ? nothing : 0}
    @keydown=${(event: KeyboardEvent) => onKey(context, question, step, event)}
    @click=${onClick}
  >
    ${bar(context, question, step)}
    <div class="steps">${sections}</div>
    ${view.phase === "confirming" ? confirmation(context) : footer(context)}
  </div>`;
}

function bar(context: Context, question: Question, step: Step): TemplateResult {
  const { labels, panels, disabled } = context;
  return html`<div class="bar">
    ${context.questions.length > 1 ? stepper(context) : nothing}
    <span class="title" dir="auto">${context.questions.length > 1 ? context.title : nothing}</span>
    <button
      class="tool switch"
      role="switch"
      aria-label=${labels.multi}
      aria-checked=${step.multi}
      ?disabled=${disabled || question.kind === "open"}
      @click=${() => context.act({ type: "toggle_multi" })}
    >
      <span class="track"></span><span class="name">${labels.multi}</span>
    </button>
    <button
      class="tool"
      aria-label=${labels.help}
      aria-expanded=${panels.help ?? false}
      @click=${() => context.show({ help: !panels.help })}
    >
      ${icon("M5.5 6a2.5 2.5 0 1 1 3.6 2.2C8.4 8.6 8 9 8 10M8 13v.01")}
    </button>
    <button
      class="tool more"
      aria-label=${labels.more}
      aria-expanded=${panels.menu ?? false}
      @click=${() => context.show({ menu: !panels.menu })}
    >
      ⋯
    </button>
    <button
      class="tool dismiss ${panels.menu ? "open" : ""}"
      aria-label=${labels.dismiss}
      ?disabled=${disabled}
      @click=${() => context.dismiss()}
    >
      ${icon("M4 4l8 8M12 4l-8 8")}<span>${labels.dismiss}</span>
    </button>
    ${panels.help ? help(context, question, step) : nothing}
  </div>`;
}

function stepper(context: Context): TemplateResult {
  const { labels, view } = context;
  const skipped = view.skipped_behind > 0 ? withCount(labels.skipped, view.skipped_behind) : "";
  return html`<button
      class="tool"
      aria-label=${skipped ? `${labels.previous}, ${skipped}` : labels.previous}
      ?disabled=${view.step === 0}
      @click=${() => context.act({ type: "previous" })}
    >
      ${icon("M10 3L5 8l5 5", true)}${skipped ? html`<span class="skipped">${skipped}</span>` : nothing}
    </button>
    <span class="position" aria-live="polite" dir="ltr">${view.position}</span>
    <button
      class="tool"
      aria-label=${labels.next}
      ?disabled=${view.step + 1 === view.steps.length}
      @click=${() => context.act({ type: "next" })}
    >
      ${icon("M6 3l5 5-5 5", true)}
    </button>`;
}

function footer(context: Context): TemplateResult {
  const { labels, view, disabled } = context;
  const open = view.steps.filter(({ answer }) => !answer.picks && answer.custom === undefined);
  const canAccept = view.steps.length > 1 && view.steps.some((step) => step.highlighted.length > 0);
  const accept = html`<button
    class="accept"
    ?disabled=${disabled || !open.some((step) => step.highlighted.length > 0)}
    @click=${() => context.act({ type: "accept_recommended" })}
  >
    ${labels.accept}
  </button>`;
  return html`<div class="footer">
    <div class="notes">${status(context)}${canAccept ? accept : nothing}</div>
    <button
      class="primary send"
      title=${view.unanswered ?? nothing}
      ?disabled=${disabled}
      @click=${() => context.act({ type: "send" })}
    >
      ${view.unanswered ? withCount(labels.send_partial, open.length) : labels.send}
    </button>
  </div>`;
}

function confirmation(context: Context): TemplateResult {
  // The second click of a double click on Send is no confirmation.
  const onFirstClick = (type: "confirm" | "cancel") => (event: MouseEvent) =>
    event.detail <= 1 && context.act({ type });
  return html`<div class="footer confirm" role="alertdialog" aria-labelledby="unanswered">
    <p id="unanswered" class="status">${context.view.unanswered}</p>
    <button class="quiet" ?disabled=${context.disabled} @click=${onFirstClick("cancel")}>
      ${context.labels.go_back}
    </button>
    <button class="primary" ?disabled=${context.disabled} @click=${onFirstClick("confirm")}>
      ${context.labels.send_anyway}
    </button>
  </div>`;
}
