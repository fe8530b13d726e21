// What the user has chosen to share, and the link that comes of it.

import type { FrameRange } from "@dreamscope/core";
import { type Link, linkUrl, rangeToShare } from "@dreamscope/evidence";
import { type DataOrigin, type EmbedOptions, LOCAL_STUDIO_URL } from "@dreamscope/workbench";
import { z } from "zod";
import { FeatureState } from "../../../model/feature";
import type { OpenRecording } from "../../../model/recordings";
import { isInLibrary } from "../../../model/served";
import type { Studio } from "../../../model/studio";
import { currentLink } from "../current-link";
import { isPart } from "../open-link";
import type { LinkOrder, SharedLink } from "../service";
import { isStandalone } from "../standalone";
import { LinkSubject, originOf } from "../subject";

/** Where the reader gets the data. */
export type Place = "link" | "url" | "copy";

export interface Draft extends Pick<EmbedOptions, "guids" | "player" | "sources" | "geometry"> {
  readonly place: Place;
  readonly url: string;
  /** Absent for three seconds about the frame, or less where that is needed to fit. */
  readonly range?: FrameRange;
  readonly notes: boolean;
  readonly replaceNames: boolean;
  readonly unknownLines: boolean;
}

export const isWebUrl = (text: string): boolean => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);

export const ownAddress = (): string =>
  isStandalone() ? LOCAL_STUDIO_URL : location.origin + location.pathname;

/** The settings for sharing that outlast a visit. */
export class ShareSettings extends FeatureState {
  /** The studio that links point to; empty for this one. */
  readonly studioAddress$ = this.studio.preferences.remembered("studio-address", z.string(), "");

  addressOf(link: Link): string {
    return linkUrl(link, isWebUrl(this.studioAddress$.value) ? this.studioAddress$.value : ownAddress());
  }
}

export const isLoopback = (url: string): boolean =>
  isWebUrl(url) && /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/** How the data on screen was reached, which for the wrong data is not what its link says. */
export function originOnScreen(studio: Studio, { request }: OpenRecording): DataOrigin {
  const subject = studio.state(LinkSubject).subject$.value;
  if (!subject || subject.check?.match === "different") return originOf({ ...request, expected: undefined });
  const { url, scenario, live, name, bytes } = subject.data;
  return { url, scenario, live, name, bytes };
}

export function firstDraft(studio: Studio, recording: OpenRecording): Draft {
  const { url = "", scenario } = originOnScreen(studio, recording);
  const { view, compare } = currentLink(studio);
  // What `dreamscope open` serves is out of anyone else's reach.
  const reachable =
    url !== "" && (isInLibrary() || !(isLoopback(url) && new URL(url).origin === location.origin));
  return {
    place: reachable ? "url" : scenario || compare ? "copy" : "link",
    url: reachable ? url : "",
    range: view.loop,
    notes: true,
    replaceNames: false,
    unknownLines: false,
  };
}

export const rangeOf = (
  studio: Studio,
  recording: OpenRecording,
  { range }: Pick<Draft, "range">,
): FrameRange => rangeToShare(recording, currentLink(studio), range);

function orderOf(studio: Studio, recording: OpenRecording, draft: Draft): LinkOrder {
  const { place, url, notes, replaceNames, ...options } = draft;
  const { data: _, ...moment } = currentLink(studio);
  const { name, bytes, scenario, live } = originOnScreen(studio, recording);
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
    embed: place === "link" ? options : undefined,
  };
}

export async function linkFor(studio: Studio, recording: OpenRecording, draft: Draft): Promise<SharedLink> {
  if (isPart(recording)) {
    // A part cannot be cut again and still be held against the whole, so it is passed on as it came.
    const link = { ...currentLink(studio), ...(draft.notes ? {} : { notes: [] }) };
    return { link, whole: link };
  }
  return studio.worker.ask(recording, "shareLink", orderOf(studio, recording, draft));
}
