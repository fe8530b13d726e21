// What the evidence on screen is about. The session says what is open; this says what a link calls it, which
// for a slice is the recording that it was cut from.
import { type DataRef, EMPTY_LINK, encodeLink, type Link } from "@dreamscope/evidence";
import type { DataOrigin, LinkCheck } from "@dreamscope/workbench";
import { BehaviorSubject, distinctUntilChanged, filter, firstValueFrom } from "rxjs";
import { reportError } from "../engine/notices";
import { loading$, type Session, session$ } from "../engine/session";
import { ask } from "../engine/worker";
import type { OpenRequest } from "../worker/protocol";

export interface Subject {
  readonly handle: number;
  readonly data: DataRef;
  /** The link that was opened on this run, and if it has a hash, what became of its claims. */
  readonly opened?: Link;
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
  if (origin?.kind === "url" && files.length === 0)
    return { url: origin.url, live: expected?.live, ...(expected?.name && { name: expected.name }) };
  // A copy of what a link names can still be had where that link says.
  const known = { url: expected?.url, scenario: expected?.scenario };
  if (origin?.kind === "stored")
    return { ...known, name: expected?.name ?? origin.name, bytes: expected?.bytes };
  return { ...known, bytes: files.length === 1 && !origin ? files[0]?.file.size : undefined };
}

/** Requests that `openLink` made, and whose subject it sets itself. */
export const linkRequests = new WeakSet<OpenRequest>();

/** The file of a crashed run has no id, and is named by its bytes. */
export function nameSession(session: Session, origin = originOf(session.request)): Promise<DataRef> {
  const byBytes = session.id === null && !origin.url && loading$.value === null;
  return ask(session, byBytes ? "nameRunByBytes" : "nameRun", origin);
}

/** Placing an object makes a new recording, which a reader can make again from the same place. */
function originAfter({ request }: Session, before: Subject | null): DataOrigin {
  if (request.origin?.kind !== "run" || !before) return originOf(request);
  const { url, scenario, name, bytes } = before.data;
  return request.files?.length ? { name, bytes } : { url, scenario, name, bytes };
}

async function follow(session: Session): Promise<void> {
  if (linkRequests.has(session.request)) return;
  const origin = originAfter(session, subject$.value);
  async function name(): Promise<void> {
    const isShown = (): boolean =>
      session$.value?.handle === session.handle && session$.value.id === session.id;
    const data = isShown() && (await nameSession(session, origin));
    if (data && isShown()) subject$.next({ handle: session.handle, data });
  }
  const loading = loading$.value !== null;
  await name();
  if (session.id !== null || !loading) return;
  await firstValueFrom(loading$.pipe(filter((now) => now === null)));
  await name();
}

session$
  .pipe(distinctUntilChanged((a, b) => a?.handle === b?.handle && a?.id === b?.id))
  .subscribe((session) => (session ? void follow(session).catch(reportError) : subject$.next(null)));
