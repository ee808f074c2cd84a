// The row: a button for each option, and a press answers at once.
import { html, nothing, type TemplateResult } from "lit-html";
import { buttonLabel, type Question, type QuestionOption, type Step } from "../index.js";
import { box } from "./box.js";
import type { Context } from "./context.js";
import { details, prompt, status } from "./text.js";

export function row(context: Context, question: Question, step: Step): TemplateResult {
  const { labels, disabled } = context;
  const isOpen = step.typing !== undefined;
  const answer = (key: string, click: MouseEvent): void => {
    // The second click of a double click would answer the question that takes this one's place.
    if (click.detail <= 1) context.act({ type: "pick", key }, { type: "send" });
  };
  const more = (option: QuestionOption): (TemplateResult | typeof nothing)[] =>
    [option.details, option.preview].map((text) =>
      details(context, text && `${buttonLabel(option)}\n${text}`),
    );
  const button = (option: QuestionOption): TemplateResult => {
    const key = option.key ?? "";
    const isRecommended = step.highlighted.includes(key);
    return html`<button
      class=${isRecommended ? "recommended" : ""}
      title=${isRecommended ? labels.recommended : nothing}
      dir="auto"
      ?disabled=${disabled}
      @click=${(event: MouseEvent) => answer(key, event)}
    >
      ${buttonLabel(option)}
    </button>`;
  };
  const openOther = (): void => {
    context.act({ type: "custom" });
    context.focus("textarea");
  };
  return html`<div class="row" role="group" aria-labelledby="prompt" tabindex="-1">
    <p id="prompt" class="prompt" dir="auto">${prompt(question, step)}</p>
    ${details(context, question.details)} ${question.options.map(more)}
    <div class="buttons">
      ${question.options.map(button)}
      <button class="quiet" aria-expanded=${isOpen} ?disabled=${disabled} @click=${openOther}>
        ${labels.other}
      </button>
    </div>
    ${
      isOpen
        ? html`<div class="other">
            ${box(context, 0, true)}
            <button class="primary" ?disabled=${disabled} @click=${() => context.act({ type: "send" })}>
              ${labels.send}
            </button>
          </div>`
        : nothing
    }
    ${status(context)}
  </div>`;
}
