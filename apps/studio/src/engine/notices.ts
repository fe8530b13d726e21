import { messageOf } from "@dreamscope/core";
import { BehaviorSubject } from "rxjs";
import { isCancellation } from "./worker";

export interface Notice {
  readonly text: string;
  readonly tone: "info" | "hint" | "warning" | "error";
  readonly action?: { readonly label: string; readonly run: () => void };
}

/** Errors stay until they are dismissed. */
const SHOWN_FOR_MS = { info: 5000, hint: 15_000, warning: 12_000 } as const;
const MOST_NOTICES = 4;

export const notices$ = new BehaviorSubject<readonly Notice[]>([]);

export const dismiss = (notice: Notice): void =>
  notices$.next(notices$.value.filter((each) => each !== notice));

export function notify(text: string, tone: Notice["tone"] = "info", action?: Notice["action"]): void {
  const notice = { text, tone, action };
  notices$.next([...notices$.value.filter((each) => each.text !== text), notice].slice(-MOST_NOTICES));
  if (tone !== "error") setTimeout(() => dismiss(notice), SHOWN_FOR_MS[tone]);
}

/** A hint is about what was on screen when it was given. */
export const dropHints = (): void => notices$.next(notices$.value.filter(({ tone }) => tone !== "hint"));

export function reportError(error: unknown): void {
  if (!isCancellation(error)) notify(messageOf(error), "error");
}
