/** The words on the element's own buttons. Titles and status lines are in `Words`. */
export const LABELS = {
  other: "Other",
  custom: "Custom answer",
  placeholder: "Type your answer",
  recommended: "Recommended",
  send: "Send",
  send_partial: "Send with {n} unanswered",
  send_anyway: "Send anyway",
  go_back: "Go back",
  done: "Done",
  previous: "Previous",
  skipped: "{n} skipped",
  next: "Next",
  multi: "Multiple",
  accept: "Accept recommendations",
  help: "Keys",
  more: "More",
  dismiss: "Dismiss",
  failed: "That was not sent. Your answers are still here.",
  help_pick: "Pick an option",
  help_add: "Add it to your answer",
  help_space: "Pick the recommended or first option, then send",
  help_step: "Previous or next question",
  help_leave: "Leave the card",
};

export type Labels = typeof LABELS;

export const withCount = (label: string, count: number): string => label.replace("{n}", String(count));
