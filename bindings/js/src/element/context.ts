import type { Action, DraftView, Question } from "../index.js";
import type { TextHistory } from "./history.js";
import type { Labels } from "./labels.js";

/** What is open on screen. None of it is part of the answer. */
export interface Panels {
  help?: boolean;
  menu?: boolean;
  sheet?: boolean;
}

/** What the drawing functions see, and all that they can do. */
export interface Context {
  questions: Question[];
  view: DraftView;
  title: string;
  /** One line of inline markdown, and whether it reports a fault. */
  status: { line: string; isFault: boolean };
  labels: Labels;
  disabled: boolean;
  stablePosition: boolean;
  showDetails: boolean;
  panels: Panels;
  history: TextHistory;
  act(...actions: Action[]): void;
  show(panels: Panels): void;
  focus(selector: string): void;
  dismiss(): void;
}
