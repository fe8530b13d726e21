// What the user has chosen to share, and the link that comes of it.
import type { FrameRange } from "@dreamscope/core";
import { type Link, linkUrl, rangeToShare } from "@dreamscope/evidence";
import { type DataOrigin, type EmbedWishes, LOCAL_STUDIO_URL } from "@dreamscope/workbench";
import { z } from "zod";
import { remembered } from "../../engine/preferences";
import type { Session } from "../../engine/session";
import { ask } from "../../engine/worker";
import { IN_LIBRARY } from "../../library/library";
import type { LinkOrder, SharedLink } from "../../worker/services/evidence";
import { currentLink } from "../current-link";
import { isPart } from "../open-link";
import { isStandalone } from "../standalone";
import { originOf, subject$ } from "../subject";

/** Where the reader gets the data. */
export type Place = "link" | "url" | "copy";

export interface Draft extends Pick<EmbedWishes, "guids" | "player" | "sources" | "geometry"> {
  readonly place: Place;
  readonly url: string;
  /** Absent for three seconds about the frame, or less where that is needed to fit. */
  readonly range?: FrameRange;
  readonly notes: boolean;
  readonly replaceNames: boolean;
  readonly unknownLines: boolean;
}

/** The studio that links point to; empty for this one. */
export const studioAddress$ = remembered("studio-address", z.string(), "");

export const isWebUrl = (text: string): boolean => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);

export const ownAddress = (): string =>
  isStandalone() ? LOCAL_STUDIO_URL : location.origin + location.pathname;

export const addressOf = (link: Link): string =>
  linkUrl(link, isWebUrl(studioAddress$.value) ? studioAddress$.value : ownAddress());

export const isLoopback = (url: string): boolean =>
  isWebUrl(url) && /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/** How the data on screen was reached, which for the wrong data is not what its link says. */
export function originOnScreen({ request }: Session): DataOrigin {
  const subject = subject$.value;
  if (!subject || subject.check?.match === "different") return originOf({ ...request, expected: undefined });
  const { url, scenario, live, name, bytes } = subject.data;
  return { url, scenario, live, name, bytes };
}

export function firstDraft(session: Session): Draft {
  const { url = "", scenario } = originOnScreen(session);
  const { view, compare } = currentLink();
  // What `dreamscope open` serves is out of anyone else's reach.
  const reachable =
    url !== "" && (IN_LIBRARY || !(isLoopback(url) && new URL(url).origin === location.origin));
  return {
    place: reachable ? "url" : scenario || compare ? "copy" : "link",
    url: reachable ? url : "",
    range: view.loop,
    notes: true,
    replaceNames: false,
    unknownLines: false,
  };
}

export const rangeOf = (session: Session, { range }: Pick<Draft, "range">): FrameRange =>
  rangeToShare(session, currentLink(), range);

function orderOf(session: Session, draft: Draft): LinkOrder {
  const { place, url, notes, replaceNames, ...wishes } = draft;
  const { data: _, ...moment } = currentLink();
  const { name, bytes, scenario, live } = originOnScreen(session);
  const named = name === undefined ? { bytes } : { name, bytes };
  // Only the chosen place is told: a URL beside a slice would give away all that the slice leaves out.
  const origin = {
    link: named,
    url: { ...named, url: isWebUrl(url) ? url : undefined, live },
    copy: { ...named, scenario },
  }[place];
  return {
    moment: {
      ...moment,
      notes: notes ? moment.notes : [],
      // A slice would differ from the second run in all that it leaves out.
      compare: place === "link" ? undefined : moment.compare,
    },
    origin,
    replaceNames,
    embed: place === "link" ? wishes : undefined,
  };
}

export async function linkFor(session: Session, draft: Draft): Promise<SharedLink> {
  if (isPart(session)) {
    // A part cannot be cut again and still be held against the whole, so it is passed on as it came.
    const link = { ...currentLink(), ...(draft.notes ? {} : { notes: [] }) };
    return { link, whole: link };
  }
  return ask(session, "shareLink", orderOf(session, draft));
}
