// What the evidence on screen is about. The session says what is open; this says what a link calls it, which
// for a slice is the recording that it was cut from.
import { type DataRef, EMPTY_LINK, encodeLink } from "@dreamscope/evidence";
import type { DataOrigin, LinkCheck } from "@dreamscope/workbench";
import { BehaviorSubject, distinctUntilChanged } from "rxjs";
import { reportError } from "../engine/notices";
import { type Session, session$ } from "../engine/session";
import { ask } from "../engine/worker";
import type { OpenRequest } from "../worker/protocol";

export interface Subject {
  readonly handle: number;
  readonly data: DataRef;
  /** Set when a link was opened on this run. */
  readonly check?: LinkCheck;
}

export const subject$ = new BehaviorSubject<Subject | null>(null);

/** The same for two references to the same data from the same place. */
export const dataKey = (data: DataRef): string =>
  encodeLink({ ...EMPTY_LINK, data: { ...data, record: undefined } });

/** Stays the same through another import, other options or added dumps, so that notes and pins do. */
export function lastingKey({ inputs = [], id, url, name }: DataRef): string {
  const [largest] = inputs.toSorted((a, b) => b.bytes - a.bytes);
  return largest?.sha256 ?? id ?? url?.replace(/\?.*/s, "") ?? name ?? "";
}

export function originOf({ origin, files = [], expected }: OpenRequest): DataOrigin {
  if (origin?.kind === "scenario" && files.length === 0) {
    return { scenario: origin.scenario, name: origin.scenario.name };
  }
  if (origin?.kind === "url" && files.length === 0) return { url: origin.url, live: expected?.live };
  // A copy of what a link names can still be had where that link says.
  const known = { url: expected?.url, scenario: expected?.scenario };
  if (origin?.kind === "stored")
    return { ...known, name: expected?.name ?? origin.name, bytes: expected?.bytes };
  return { ...known, bytes: files.length === 1 && !origin ? files[0]?.file.size : undefined };
}

/** Requests that `openLink` made, and whose subject it sets itself. */
export const linkRequests = new WeakSet<OpenRequest>();

async function follow(session: Session | null): Promise<void> {
  if (!session) return subject$.next(null);
  if (linkRequests.has(session.request)) return;
  const data = await ask(session, "nameRun", originOf(session.request));
  if (session$.value?.handle === session.handle) subject$.next({ handle: session.handle, data });
}

session$
  .pipe(distinctUntilChanged((a, b) => a?.handle === b?.handle && a?.id === b?.id))
  .subscribe((session) => void follow(session).catch(reportError));
