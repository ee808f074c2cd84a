// A message's words as DOM text. Nothing here makes HTML from them.
import { html, nothing, type TemplateResult } from "lit-html";
import { spans, type Question, type Span, type Step } from "../index.js";
import type { Context } from "./context.js";

const SAFE_LINK = /^(https?:|mailto:)/i;

/** Inside a button, `links` is off, since a link there could not be pressed. */
export function inline(markdown: string, links = true): (TemplateResult | string)[] {
  return spans(markdown).map((span) => draw(span, links));
}

function draw({ text, code, strong, link }: Span, links: boolean): TemplateResult | string {
  const styled = code ? html`<code>${text}</code>` : strong ? html`<strong>${text}</strong>` : text;
  if (!link || link === text) return styled;
  return links && SAFE_LINK.test(link)
    ? html`<a href=${link} target="_blank" rel="noopener noreferrer">${styled}</a>`
    : html`${styled} (${link})`;
}

export function prompt(question: Question, step?: Step): (TemplateResult | string)[] {
  return [step?.number === undefined ? "" : `${step.number}. `, ...inline(question.prompt)];
}

/** Further blocks are shown as they were written. */
export function details(context: Context, markdown: string | undefined): TemplateResult | typeof nothing {
  return markdown && context.showDetails
    ? html`<span class="details" dir="auto">${markdown}</span>`
    : nothing;
}

export function status({ status: { line, isFault } }: Context): TemplateResult {
  return html`<p class="status ${isFault ? "fault" : ""}" part="status" role="status" dir="auto">
    ${inline(line, false)}
  </p>`;
}
