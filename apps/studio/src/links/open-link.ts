import { rangesOverlap, toFrame } from "@dreamscope/core";
import { decodeLink, type Link, namesData, type View } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import { reportError } from "../engine/notices";
import { showPage } from "../engine/page";
import { failure$, loading$, openSession, type Session, session$ } from "../engine/session";
import { pause } from "../engine/transport";
import { view$ } from "../engine/view";
import { ask } from "../engine/worker";
import type { OpenRequest } from "../worker/protocol";
import { linkedComparison$ } from "./comparison";
import { currentLink } from "./current-link";
import { askForData, placesFor, question$ } from "./locate";
import { receiveNotes } from "./notes";
import { pins$ } from "./pins";
import { dataKey, linkRequests, nameSession, subject$ } from "./subject";

/** What is wrong with the link itself, whatever its data turns out to be. */
export const linkProblems$ = new BehaviorSubject<readonly string[]>([]);

/** True from the moment that a link is read until its view is on screen. The address bar waits for it. */
export const openingLink$ = new BehaviorSubject(false);

export interface LinkOpening {
  /** The place to open, in place of a search. */
  readonly from?: OpenRequest;
  /** Set for a step through this tab's history, which must not bring deleted notes back. */
  readonly revisit?: boolean;
  /** For a link that names no frame, which opens where there is something to see. */
  readonly frameless?: boolean;
}

/** Whether the recording is only a part of what its link names. */
export const isPart = ({ request }: Session): boolean =>
  request.origin?.kind === "slice" || request.carried === "part";

let attempts = 0;

function isOpen(session: Session, { data }: Link): boolean {
  const named = subject$.value?.handle === session.handle && dataKey(subject$.value.data) === dataKey(data);
  return named || (session.id !== null && session.id === data.id);
}

/** Tries each place in turn, then asks until the reader gives up. */
async function openData(link: Link, opening: LinkOpening, isCurrent: () => boolean): Promise<Session | null> {
  const places = opening.from ? [opening.from] : placesFor(link.data);
  const troubles: string[] = [];
  while (isCurrent()) {
    const request =
      places.shift() ??
      (await askForData(link.data, {
        trouble: [...linkProblems$.value, ...troubles.slice(-1)].join(" "),
        note: link.view.note,
      }));
    if (!request) break;
    linkRequests.add(request);
    const session = await openSession(request, opening.frameless ? undefined : link.view);
    if (session && request.origin?.kind === "slice")
      linkProblems$.next([...linkProblems$.value, ...troubles]);
    if (session || !failure$.value) return session;
    troubles.push(failure$.value);
    failure$.next(null);
  }
  return null;
}

function within({ manifest, frames }: Session, view: View): View {
  const [from, to] = [manifest.excerpt?.from ?? 0, Math.max(frames - 1, 0)];
  const range = view.range && rangesOverlap(view.range, { from, to }) ? view.range : undefined;
  return {
    ...view,
    frame: toFrame(Math.min(Math.max(view.frame, from), to)),
    range: manifest.excerpt
      ? { from: Math.max(range?.from ?? from, from), to: Math.min(range?.to ?? to, to) }
      : range,
  };
}

/** The check may count frames and events anew. Whatever the reader has moved in the meantime stays. */
function corrected(asked: View, checked: View): View {
  const now = view$.value;
  const stayed = now.frame === asked.frame && now.event === asked.event;
  return {
    ...now,
    ...(stayed && { frame: checked.frame, event: checked.event }),
    range: now.range === asked.range ? checked.range : now.range,
    loop: now.loop === asked.loop ? checked.loop : now.loop,
  };
}

async function show(
  session: Session,
  link: Link,
  opening: LinkOpening,
  isCurrent: () => boolean,
): Promise<void> {
  const { expected } = session.request;
  const isExpected = expected !== undefined && dataKey(expected) === dataKey(link.data);
  const how = isPart(session) ? "part" : isExpected ? "whole" : "other";
  const check = await ask(session, "checkOpenedLink", link, how);
  // A part, or the wrong data, goes on under the link's name for it. The real thing is named afresh.
  const keepsName = check.match === "slice" || check.match === "different";
  const data = keepsName ? link.data : await nameSession(session);
  if (!isCurrent() || session$.value?.handle !== session.handle) return;
  const keepsCheck = opening.revisit && subject$.value?.handle === session.handle;
  if (!keepsCheck)
    subject$.next({
      handle: session.handle,
      data,
      opened: link,
      check: check.match === "unnamed" ? undefined : check,
    });
  view$.next(within(session, opening.frameless ? view$.value : corrected(link.view, check.link.view)));
  pins$.next(check.link.pins);
  if (!opening.revisit && check.match !== "different") receiveNotes(check.link.notes);
  linkedComparison$.next(link.compare);
}

async function showLink(link: Link, opening: LinkOpening = {}): Promise<void> {
  const attempt = ++attempts;
  const isCurrent = (): boolean => attempt === attempts;
  question$.value?.answer(null);
  loading$.value?.cancel();
  pause();
  showPage(null);
  openingLink$.next(true);
  try {
    const open = session$.value;
    const reuses = open && !opening.from && (isOpen(open, link) || !namesData(link.data));
    if (!reuses && !namesData(link.data)) {
      return failure$.next(
        [...linkProblems$.value, "The link does not say which data it is about."].join(" "),
      );
    }
    const session = reuses ? open : await openData(link, opening, isCurrent);
    if (!session && isCurrent() && linkProblems$.value.length > 0)
      failure$.next(linkProblems$.value.join(" "));
    if (session && isCurrent() && opening.frameless) {
      const { frame, entity } = view$.value;
      view$.next({ ...link.view, frame, entity: link.view.entity ?? entity });
    } else if (reuses) view$.next(link.view);
    if (session)
      await show(
        session,
        namesData(link.data) ? link : { ...link, data: subject$.value?.data ?? {} },
        opening,
        isCurrent,
      );
  } catch (error) {
    reportError(error);
  } finally {
    if (isCurrent()) openingLink$.next(false);
  }
}

/** Asks for the whole of the data that the link on screen names, and opens the link again on it. */
export async function checkAgainstWhole(): Promise<void> {
  // The wrong data may have pulled the playhead away from the link's frame.
  const subject = subject$.value;
  const link = (subject?.check?.match === "different" && subject.opened) || currentLink();
  const from = await askForData(link.data);
  if (from) await showLink(link, { from });
}

/** Falls back on the link's slice, where the copy that was found is the wrong one. */
export function openOwnSlice(): Promise<void> {
  const link = subject$.value?.opened ?? currentLink();
  return showLink(link, { from: { origin: { kind: "slice", data: link.data } } });
}

/** Opens a link, made on any origin, as far as it can be read. */
export function openLink(text: string, opening: LinkOpening = {}): Promise<void> {
  const { link, problems } = decodeLink(text);
  linkProblems$.next(problems);
  return showLink(link, { frameless: !/[#&]frame=/.test(text), ...opening });
}

session$.subscribe((session) => {
  if (
    session &&
    !linkRequests.has(session.request) &&
    !openingLink$.value &&
    linkProblems$.value.length > 0
  ) {
    linkProblems$.next([]);
  }
});
