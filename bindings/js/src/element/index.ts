// <askmark-question>. It only draws: the draft, the shape, the words and the reply come from the core.
import { nothing, render, type TemplateResult } from "lit-html";
import * as core from "../index.js";
import type { Action, Answer, Draft, DraftSettings, Question, State, Words } from "../index.js";
import { card } from "./card.js";
import type { Context, Panels } from "./context.js";
import { ended } from "./ended.js";
import { TextHistory } from "./history.js";
import { LABELS, type Labels } from "./labels.js";
import { row } from "./row.js";
import styles from "./styles.css";

export interface Settings extends Partial<DraftSettings> {
  /** Make the card as tall as its tallest question. On by default. */
  stable_position?: boolean;
  /** Keep the "Other" options of a `message`. */
  keep_other?: boolean;
  /** Open the reply by saying that the person answered a rewrite. */
  paraphrased?: boolean;
}

export interface Properties {
  /** The agent's message. Its questions are drawn, and the rest of it is the host's to draw. */
  message?: string;
  /** Questions from anywhere, such as a tool call. They take the place of `message`. */
  questions?: Question[];
  draft?: Draft;
  state?: State;
  agent?: string;
  person?: string;
  /** Someone other than the person asked is looking. */
  onlooker?: boolean;
  pages?: boolean;
  settings?: Settings;
  words?: Partial<Words>;
  labels?: Partial<Labels>;
}

export type ReplyEvent = CustomEvent<{ reply: string; answers: Answer[] }>;
export type DraftEvent = CustomEvent<{ draft: Draft }>;

declare global {
  interface HTMLElementTagNameMap {
    "askmark-question": AskmarkQuestion & Properties;
  }
  interface GlobalEventHandlersEventMap {
    "askmark-reply": ReplyEvent;
    "askmark-draft": DraftEvent;
    "askmark-dismiss": CustomEvent<null>;
    "askmark-error": CustomEvent<{ error: unknown }>;
  }
}

const PROPERTIES = [
  "message",
  "questions",
  "draft",
  "state",
  "agent",
  "person",
  "onlooker",
  "pages",
  "settings",
  "words",
  "labels",
] as const;
/** A server has no elements, and only needs the import to work. */
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

interface Asked {
  message: string;
  questions: Question[];
}

/** Whether a draft outlives a change. Once they have ended, the same questions in another message are a new turn. */
function goesOn(last: Asked, next: Asked, hasEnded: boolean): boolean {
  const words = ({ questions }: Asked): string =>
    JSON.stringify(questions.map(({ prompt, multi, options }) => [prompt, multi, options]));
  return last.message === next.message || (!hasEnded && words(last) === words(next));
}

export class AskmarkQuestion extends Base {
  static observedAttributes = ["message", "agent", "person", "onlooker", "pages"];

  static {
    for (const name of PROPERTIES) {
      Object.defineProperty(this.prototype, name, {
        get(this: AskmarkQuestion) {
          return this.#properties[name];
        },
        set(this: AskmarkQuestion, value: unknown) {
          this.#set(name, value);
        },
      });
    }
  }

  #root = this.attachShadow({ mode: "open" });
  #properties: Properties = {};
  #asked = { source: "", message: "", questions: [] as Question[], showDetails: true };
  #hasNewDraft = false;
  #panels: Panels = {};
  #history = new TextHistory();
  #notice: "failed" | "dismissed" | undefined;
  #isScheduled = false;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root.adoptedStyleSheets = [sheet];
    // A property that was set before the element was defined hides its setter.
    for (const name of PROPERTIES.filter((own) => Object.hasOwn(this, own))) {
      this.#set(name, Reflect.get(this, name));
      Reflect.deleteProperty(this, name);
    }
  }

  attributeChangedCallback(name: keyof Properties, _: string | null, value: string | null): void {
    this.#set(name, name === "onlooker" || name === "pages" ? value !== null : value);
  }

  /** Tells the element that the reply was not delivered. It comes back with its answers. */
  sendFailed(): void {
    this.#act([{ type: "send_failed" }]);
    this.#notice = "failed";
    this.#draw();
  }

  #set(name: keyof Properties, value: unknown): void {
    Object.assign(this.#properties, { [name]: value ?? undefined });
    this.#hasNewDraft ||= name === "draft";
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    queueMicrotask(() => {
      this.#isScheduled = false;
      this.#draw();
    });
  }

  /** Follows the properties, and says whether they ask anew. Other questions end the draft, unless the host gave one with them. */
  #readQuestions(): boolean {
    const { message = "", questions: given, settings = {} } = this.#properties;
    const source = JSON.stringify(given ?? [message, settings.keep_other]);
    if (source === this.#asked.source) return false;
    const { questions, control } = given
      ? { questions: given, control: undefined }
      : core.parse(message, settings);
    const next = { source, message: given ? source : message.trim(), questions };
    if (!goesOn(this.#asked, next, !!this.#notice || this.#properties.draft?.phase === "sent")) {
      [this.#panels, this.#history, this.#notice] = [{}, new TextHistory(), undefined];
      if (!this.#hasNewDraft) this.#properties.draft = undefined;
    }
    this.#asked = { ...next, showDetails: !control || control[0] < control[1] };
    return true;
  }

  /** The questions, and a draft that fits them and the settings. */
  #current(): { questions: Question[]; draft: Draft } | undefined {
    const mayNotFit = this.#readQuestions() || this.#hasNewDraft;
    const { questions } = this.#asked;
    if (questions.length === 0) return undefined;
    this.#hasNewDraft = false;
    const draft = (mayNotFit ? this.#fitting(questions) : this.#properties.draft) ?? core.newDraft(questions);
    const {
      confirm_partial = draft.settings.confirm_partial,
      highlight_recommended = draft.settings.highlight_recommended,
    } = this.#properties.settings ?? {};
    this.#properties.draft = { ...draft, settings: { confirm_partial, highlight_recommended } };
    return { questions, draft: this.#properties.draft };
  }

  #fitting(questions: Question[]): Draft | undefined {
    const { draft } = this.#properties;
    try {
      return draft && core.viewDraft(questions, draft) && draft;
    } catch (error) {
      this.#emit("askmark-error", { error });
      return undefined;
    }
  }

  #act(actions: Action[]): void {
    const current = this.#current();
    if (!current) return;
    let { draft } = current;
    let answers: Answer[] | undefined;
    for (const action of actions) {
      const outcome = core.applyAction(current.questions, draft, action);
      [draft, answers] = [outcome.draft, outcome.sent ?? answers];
    }
    // Nothing may count as sent before its reply is written.
    const paraphrased = this.#properties.settings?.paraphrased ?? false;
    const reply = answers && core.formatReply(current.questions, answers, { paraphrased });
    const hadFocus = this.matches(":focus-within");
    const hasMoved = draft.step !== current.draft.step;
    [this.#properties.draft, this.#notice] = [draft, undefined];
    if (hasMoved) this.#panels = { help: this.#panels.help };
    this.#draw();
    if (hadFocus && (hasMoved || draft.phase !== current.draft.phase)) this.#refocus(draft);
    if (hasMoved) this.#root.querySelector(".current .prompt")?.scrollIntoView({ block: "nearest" });
    this.#emit("askmark-draft", { draft });
    if (answers) this.#emit("askmark-reply", { reply, answers });
  }

  /** Keeps the focus in the element when what held it has gone. */
  #refocus({ phase }: Draft): void {
    if (phase === "confirming") this.#focus(".confirm .primary");
    else if (!this.#root.activeElement?.matches(".current textarea, .row textarea"))
      this.#focus(".card, .row, .ended");
  }

  #focus(selector: string): void {
    this.#root.querySelector<HTMLElement>(selector)?.focus({ preventScroll: selector.includes(".card") });
  }

  #draw(): void {
    try {
      const current = this.#current();
      render(current ? this.#template(current.questions, current.draft) : nothing, this.#root);
    } catch (error) {
      // The last drawing's buttons would answer what is no longer asked.
      render(nothing, this.#root);
      this.#emit("askmark-error", { error });
    }
  }

  #template(questions: Question[], draft: Draft): TemplateResult | typeof nothing {
    const {
      agent = "The agent",
      person = "You",
      onlooker = false,
      pages = false,
      settings,
      words,
    } = this.#properties;
    const view = core.viewDraft(questions, draft, words);
    const labels = { ...LABELS, ...this.#properties.labels };
    const given = this.#properties.state ?? { type: "waiting" };
    const isSent = given.type === "waiting" && view.phase === "sent";
    const state: State = isSent
      ? { type: "answered", answers: view.steps.map((step) => step.answer) }
      : given;
    const fault =
      state.type === "waiting"
        ? (view.refusal ?? (this.#notice === "failed" ? labels.failed : undefined))
        : undefined;
    const context: Context = {
      questions,
      view,
      labels,
      title: core.title(questions, agent, words),
      status: {
        line: fault ?? core.statusLine(questions, { agent, person, onlooker, pages, state }, words),
        isFault: !!fault,
      },
      disabled: onlooker,
      stablePosition: settings?.stable_position ?? true,
      showDetails: this.#asked.showDetails,
      panels: this.#panels,
      history: this.#history,
      act: (...actions) => this.#act(actions),
      focus: (selector) => this.#focus(selector),
      show: (panels) => {
        this.#panels = panels;
        this.#draw();
      },
      dismiss: () => {
        this.#notice = "dismissed";
        this.#draw();
        this.#emit("askmark-dismiss", null);
      },
    };
    const [question, step] = [questions[view.step], view.steps[view.step]];
    if (state.type !== "waiting" || this.#notice === "dismissed")
      return ended(context, state.type === "waiting");
    if (!question || !step) return nothing;
    return (core.layout(questions, pages).shape === "row" ? row : card)(context, question, step);
  }

  #emit(name: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }
}

if (globalThis.customElements && !customElements.get("askmark-question")) {
  customElements.define("askmark-question", AskmarkQuestion);
}
