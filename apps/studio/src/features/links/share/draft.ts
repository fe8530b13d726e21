// What the user has chosen to share, and the link that comes of it.

import type { FrameRange } from "@dreamscope/core";
import { fileNamesOf, fitToRange, type Link, linkUrl, rangeToShare } from "@dreamscope/evidence";
import {
  type DataOrigin,
  type EmbedOptions,
  fileNamesIn,
  LOCAL_STUDIO_URL,
  type RangeSettings,
} from "@dreamscope/workbench";
import { z } from "zod";
import { FeatureState } from "../../../model/feature";
import type { OpenRecording } from "../../../model/recordings";
import { isInLibrary } from "../../../model/served";
import type { Studio } from "../../../model/studio";
import { formatCount } from "../../../ui/format";
import { currentLink } from "../current-link";
import { isPart } from "../open-link";
import type { LinkRequest, SharedLink } from "../service";
import { isStandalone } from "../standalone";
import { LinkSubject, originOf } from "../subject";

/** Where the reader gets the data. */
export type Place = "link" | "url" | "copy";

export interface Draft extends Pick<EmbedOptions, "guids" | "player" | "sources" | "geometry"> {
  readonly place: Place;
  readonly url: string;
  /** Absent for three seconds about the frame, or less where that is needed to fit. */
  readonly range?: FrameRange;
  /** Whether the user gave the range in the dialog. Otherwise it is the loop. */
  readonly rangeTyped?: boolean;
  readonly notes: boolean;
  readonly query: boolean;
  readonly replaceNames: boolean;
  readonly unknownLines: boolean;
  /** Absent until the user chooses. They then stay out of a slice, and go where the reader must find the files. */
  readonly fileNames?: boolean;
  readonly embedPolygons?: boolean;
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

/** How the data on screen was reached. */
export function originOnScreen(studio: Studio, { request }: OpenRecording): DataOrigin {
  const subject = studio.state(LinkSubject).subject$.value;
  if (!subject) return originOf({ ...request, expected: undefined });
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
    range: view.loop && view.loop.from <= view.frame && view.frame <= view.loop.to ? view.loop : undefined,
    notes: true,
    query: true,
    replaceNames: false,
    unknownLines: false,
  };
}

export interface ChosenFrames {
  /** Within the recording. */
  readonly range: FrameRange;
  /** Why nothing can be embedded or saved of what was typed. */
  readonly problem?: string;
  /** What falls outside the range, a sentence each. */
  readonly outside: readonly string[];
}

export function chosenFrames(studio: Studio, recording: OpenRecording, draft: Draft): ChosenFrames {
  const link = currentLink(studio);
  const range = rangeToShare(recording, link, draft.range);
  const { from, to } = draft.range ?? range;
  const [first, last] = [recording.manifest.excerpt?.from ?? 0, Math.max(recording.frames - 1, 0)];
  const extent = `The recording has frames ${formatCount(first)} to ${formatCount(last)} only.`;
  if (Number.isNaN(from + to))
    return { range: { from: first, to: first }, problem: "A frame is a whole number.", outside: [] };
  if (from > to) return { range, problem: "The first frame is after the last.", outside: [] };
  if (from > last || to < first) return { range, problem: extent, outside: [] };
  const { outside } = draft.range ? fitToRange(link, range) : { outside: [] };
  return { range, outside: from < first || to > last ? [extent, ...outside] : outside };
}

/** The names of files that the recording or its link would give away. */
export function fileNamesOnScreen(studio: Studio, { manifest }: OpenRecording): string[] {
  const { data, compare } = currentLink(studio);
  const linked = [data, compare?.data].flatMap((each) => (each && !each.scenario ? fileNamesOf(each) : []));
  return [...new Set([...fileNamesIn(manifest), ...linked])];
}

/** A part has been shared once already, and is passed on as it came. */
export function settingsOf(studio: Studio, recording: OpenRecording, draft: Draft): Required<RangeSettings> {
  if (isPart(recording)) return { replaceNames: false, unknownLines: true, hideFileNames: false };
  const { replaceNames, unknownLines, place, fileNames = place !== "link" } = draft;
  return {
    replaceNames,
    unknownLines,
    hideFileNames: !fileNames && fileNamesOnScreen(studio, recording).length > 0,
  };
}

function requestOf(studio: Studio, recording: OpenRecording, draft: Draft): LinkRequest {
  const { place, url, notes, replaceNames, guids, player, sources, geometry, range, unknownLines } = draft;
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
      query: draft.query ? moment.query : undefined,
      // A slice would differ from the second run in all that it leaves out.
      compare: place === "link" ? undefined : moment.compare,
    },
    origin,
    replaceNames,
    hideFileNames: settingsOf(studio, recording, draft).hideFileNames,
    embedPolygons: draft.embedPolygons,
    embed: place === "link" ? { guids, player, sources, geometry, range, unknownLines } : undefined,
  };
}

export async function linkFor(studio: Studio, recording: OpenRecording, draft: Draft): Promise<SharedLink> {
  if (isPart(recording)) {
    // A part cannot be cut again and still be held against the whole, so it is passed on as it came.
    const link = {
      ...currentLink(studio),
      ...(!draft.notes && { notes: [] }),
      ...(!draft.query && { query: undefined }),
    };
    return { link, whole: link };
  }
  const problem = draft.place === "link" && chosenFrames(studio, recording, draft).problem;
  if (problem) throw new Error(problem);
  return studio.worker.ask(recording, "shareLink", requestOf(studio, recording, draft));
}
