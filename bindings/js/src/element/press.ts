// Telling a click on an option from a long press, and from a press that should pick nothing.
import type { Context } from "./context.js";

const LONG_PRESS_MS = 500;
const MAIN_BUTTON = 0;
/** The press in progress. Once it is long it has picked, and its click does nothing more. */
const press = { timer: 0, wasLong: false, step: 0 };

export function startPress(event: PointerEvent, onLong: () => void): void {
  endPress();
  press.wasLong = false;
  // A context menu swallows the release, and on a Mac Ctrl opens one.
  if (event.button !== MAIN_BUTTON || event.ctrlKey || !event.isPrimary) return;
  const pill = event.currentTarget as HTMLElement;
  press.timer = window.setTimeout(() => {
    press.wasLong = true;
    // A disabled button still gets pointer events, and a key may have moved on since.
    if (pill.isConnected && pill.matches(".current :enabled")) onLong();
  }, LONG_PRESS_MS);
}

export function endPress(): void {
  window.clearTimeout(press.timer);
}

/** The second click of a double click would land on the next question. */
export function isOnOwnStep({ view }: Context, click: MouseEvent): boolean {
  if (click.detail <= 1) press.step = view.step;
  return press.step === view.step;
}

export function isPick(context: Context, click: MouseEvent): boolean {
  return isOnOwnStep(context, click) && !(press.wasLong && click.detail > 0);
}
