// Questions that take no answer any more. What was asked stays readable.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Question, QuestionOption } from "../index.js";
import type { Context } from "./context.js";
import { details, inline, prompt, status } from "./text.js";

export function ended(context: Context, isDismissed: boolean): TemplateResult {
  const showsMark = context.view.steps.some((step) => step.highlighted.length > 0);
  const option = ({
    marker,
    label,
    description,
    recommended,
    details: more,
  }: QuestionOption): TemplateResult =>
    html`<li dir="auto">
      ${marker ? `${marker}. ` : ""}${inline(label)}${recommended && showsMark ? ` (${context.labels.recommended})` : ""}${description ? html` — ${inline(description)}` : nothing}${details(context, more)}
    </li>`;
  const asked = (question: Question, index: number): TemplateResult =>
    html`<p class="prompt" dir="auto">${prompt(question, context.view.steps[index])}</p>
      ${details(context, question.details)}
      ${
        question.kind === "choice"
          ? html`<ul>
              ${[...question.options, ...(question.hidden ?? [])].map(option)}
            </ul>`
          : nothing
      }`;
  return html`<div class="ended" tabindex="-1">
    ${context.questions.map(asked)}${isDismissed ? nothing : status(context)}
  </div>`;
}
