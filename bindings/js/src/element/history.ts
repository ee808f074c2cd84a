/** Undo and redo for each question's text. The browser's own stack runs across all the boxes of a page. */
export class TextHistory {
  #stacks = new Map<number, { undo: string[]; redo: string[] }>();

  record(step: number, before: string): void {
    const stacks = this.#stacks.get(step) ?? { undo: [], redo: [] };
    stacks.undo.push(before);
    stacks.redo = [];
    this.#stacks.set(step, stacks);
  }

  /** The text to show after going back or forth from `current`. */
  move(step: number, direction: "undo" | "redo", current: string): string {
    const stacks = this.#stacks.get(step);
    const text = stacks?.[direction].pop();
    if (text === undefined) return current;
    stacks?.[direction === "undo" ? "redo" : "undo"].push(current);
    return text;
  }
}
