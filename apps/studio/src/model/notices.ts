import { messageOf } from "@dreamscope/core";
import { BehaviorSubject } from "rxjs";
import { isCancellation } from "./worker-client";

export interface Notice {
  readonly text: string;
  readonly tone: "info" | "hint" | "warning" | "error";
  readonly action?: { readonly label: string; readonly run: () => void };
}

/** Errors stay until they are dismissed. */
const SHOWN_FOR_MS = { info: 5000, hint: 15_000, warning: 12_000 } as const;

const MOST_NOTICES = 4;

export class Notices {
  readonly list$ = new BehaviorSubject<readonly Notice[]>([]);

  notify(text: string, tone: Notice["tone"] = "info", action?: Notice["action"]): void {
    const notice = { text, tone, action };
    this.list$.next([...this.list$.value.filter((each) => each.text !== text), notice].slice(-MOST_NOTICES));
    if (tone !== "error") setTimeout(() => this.dismiss(notice), SHOWN_FOR_MS[tone]);
  }

  /** Bound, so that it can be passed to `catch`. */
  readonly reportError = (error: unknown): void => {
    if (!isCancellation(error)) this.notify(messageOf(error), "error");
  };

  dismiss(notice: Notice): void {
    this.list$.next(this.list$.value.filter((each) => each !== notice));
  }

  /** A hint is about what was on screen when it was given. */
  dropHints(): void {
    this.list$.next(this.list$.value.filter(({ tone }) => tone !== "hint"));
  }
}
