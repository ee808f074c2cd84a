// One question of a card: its line, its pills and its custom answer.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Question, QuestionOption, Step } from "../index.js";
import { box } from "./box.js";
import type { Context } from "./context.js";
import { endPress, isOnOwnStep, isPick, startPress } from "./press.js";
import { details, inline, prompt } from "./text.js";

export function openCustom(context: Context, add: boolean): void {
  context.act({ type: "custom", add });
  context.show({ sheet: true });
  context.focus(".current textarea");
}

export function section(context: Context, question: Question, step: Step, index: number): TemplateResult {
  const isCurrent = index === context.view.step;
  const isOpenKind = question.kind === "open";
  const role = step.multi ? "checkbox" : "radio";
  return html`<section class="step ${isCurrent ? "current" : ""}" ?inert=${!isCurrent}>
    <p id="prompt-${index}" class="prompt" dir="auto">${prompt(question, step)}</p>
    ${details(context, question.details)}
    ${
      isOpenKind
        ? box(context, index, false)
        : html`<div
              class="options"
              role=${step.multi ? "group" : "radiogroup"}
              aria-labelledby="prompt-${index}"
            >
              ${question.options.map((option) => pill(context, option, step, role))}
              <button
                class="pill custom"
                data-key=${question.custom_key ?? nothing}
                role=${role}
                aria-checked=${step.answer.custom !== undefined}
                ?disabled=${context.disabled}
                @click=${(event: MouseEvent) => isOnOwnStep(context, event) && openCustom(context, event.shiftKey)}
              >
                <span class="key">${step.custom_key}</span>
                <span class="words"
                  >${context.labels.custom}<span class="typed" dir="auto">${step.answer.custom}</span></span
                >
              </button>
            </div>
            ${sheet(context, step, index)}`
    }
  </section>`;
}

function pill(context: Context, option: QuestionOption, step: Step, role: string): TemplateResult {
  const key = option.key ?? "";
  const isRecommended = step.highlighted.includes(key);
  const onLongPress = (): void => {
    if (!step.multi) context.act({ type: "toggle_multi" });
    if (!step.answer.picks?.includes(key)) context.act({ type: "pick", key });
  };
  const onClick = (event: MouseEvent): void => {
    if (isPick(context, event)) context.act({ type: "pick", key, add: event.shiftKey });
  };
  return html`<button
    class="pill ${isRecommended ? "recommended" : ""}"
    data-key=${key}
    role=${role}
    aria-checked=${step.answer.picks?.includes(key) ?? false}
    ?disabled=${context.disabled}
    @click=${onClick}
    @pointerdown=${(event: PointerEvent) => startPress(event, onLongPress)}
    @pointerup=${endPress}
    @pointerleave=${endPress}
    @pointercancel=${endPress}
  >
    <span class="key">${key}</span>
    <span class="words" dir="auto">
      <span class="label">${inline(option.label, false)}</span>
      ${isRecommended ? html`<span class="tag">${context.labels.recommended}</span>` : nothing}
      ${option.description ? html`<span class="description">${inline(option.description, false)}</span>` : nothing}
      ${details(context, option.details)} ${details(context, option.preview)}
    </span>
  </button>`;
}

/** The custom answer's box. On a narrow screen it is a sheet at the bottom. */
function sheet(context: Context, step: Step, index: number): TemplateResult | typeof nothing {
  if (step.typing === undefined) return nothing;
  const close = (): void => {
    context.show({});
    context.focus(".card");
  };
  const holdsText = context.view.steps.some(({ answer }) => answer.custom !== undefined);
  return html`<div class="sheet ${context.panels.sheet ? "open" : ""}">
    <div class="scrim" @click=${holdsText ? nothing : close}></div>
    <div class="panel">
      ${box(context, index, false)}<button class="primary" @click=${close}>${context.labels.done}</button>
    </div>
  </div>`;
}
