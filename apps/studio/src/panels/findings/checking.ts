import type { Finding } from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import { BehaviorSubject, merge } from "rxjs";
import { loading$, type Session, session$ } from "../../engine/session";
import { useValue } from "../../engine/use-value";
import { ask } from "../../engine/worker";
import { isServedRecording } from "../../live/served";
import type { CheckProgress } from "../../worker/services/findings";
import { register$ } from "./register";

export interface Checking extends Partial<Omit<CheckProgress, "stage">> {
  readonly handle: number;
  /** `held`: it waits for the user, who paused it, or must allow a download. */
  readonly stage: CheckProgress["stage"] | "held" | "broken";
  readonly error?: string;
}

/** The checks read all of a recording. A larger one than this is not downloaded for them unasked. */
const UNASKED_BYTES = 2_000_000;

export const checking$ = new BehaviorSubject<Checking>({ handle: 0, stage: "held" });

const NO_FINDINGS: readonly Finding[] = [];

export const findingsOf = ({ report }: Checking): readonly Finding[] => report?.findings ?? NO_FINDINGS;

export const useFindings = (): readonly Finding[] => useValue(checking$, findingsOf);

/** A finished recording at a URL is read by range. Whatever else is opened has been read whole. */
export function isRemote({ request: { origin }, finished, manifest }: Session): boolean {
  if (origin?.kind !== "url" || !finished || isServedRecording(origin.url)) return false;
  return !manifest.sources.some(({ name }) => origin.url.replace(/[?#].*/s, "").endsWith(`/${name}`));
}

export const holdChecks = (): void => checking$.next({ ...checking$.value, stage: "held" });

export function runChecks(): void {
  checking$.next({ ...checking$.value, stage: "running", error: undefined });
  void keepChecking();
}

async function checkStretch(session: Session): Promise<void> {
  const { handle, geometry, request } = session;
  const register = register$.value;
  const growing = request.expected?.live === true || loading$.value !== null;
  const isWanted = (): boolean => checking$.value.handle === handle && register$.value === register;
  try {
    const progress = await ask(session, "checkOn", { register, solids: geometry.length, growing });
    const isHeld = checking$.value.stage === "held" && progress.stage !== "done";
    if (isWanted()) checking$.next({ handle, ...progress, stage: isHeld ? "held" : progress.stage });
  } catch (error) {
    if (isWanted()) checking$.next({ handle, stage: "broken", error: messageOf(error) });
  }
}

let isBusy = false;
/** Set when the recording or the register has changed since the last stretch began. */
let isDue = false;

async function keepChecking(): Promise<void> {
  isDue = true;
  if (isBusy) return;
  isBusy = true;
  // The first frame is asked for in this turn, and goes ahead.
  await new Promise((resolve) => setTimeout(resolve));
  const goesOn = ({ stage }: Checking): boolean => stage === "running" || (isDue && stage !== "held");
  while (session$.value && goesOn(checking$.value)) {
    isDue = false;
    await checkStretch(session$.value);
  }
  isBusy = false;
}

merge(session$, register$).subscribe(() => {
  const session = session$.value;
  const handle = session?.handle ?? 0;
  if (handle !== checking$.value.handle) {
    const waits = !session || (isRemote(session) && session.bytes > UNASKED_BYTES);
    checking$.next({ handle, stage: waits ? "held" : "running" });
  }
  void keepChecking();
});
