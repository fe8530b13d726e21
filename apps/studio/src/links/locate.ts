// Where a link's data comes from, nearest first: this browser's own copy, a built-in scenario, a URL that the
// reader trusts, the link's slice, and only then a question to the reader.
import type { DataRef } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import { closeDialog, dialog$, openDialog } from "../engine/dialog";
import { recents$ } from "../engine/recents";
import { session$ } from "../engine/session";
import type { NamedFile, OpenRequest } from "../worker/protocol";
import { isStandalone } from "./standalone";

export interface DataQuestion {
  readonly data: DataRef;
  /** Why the reader is asked, when a place was tried and failed. */
  readonly trouble?: string;
  /** The sender's note, which can be read without the data. */
  readonly note?: string;
  /** Null declines. */
  readonly answer: (request: OpenRequest | null) => void;
}

export const question$ = new BehaviorSubject<DataQuestion | null>(null);

// Another dialog may take the question's place, which declines it.
dialog$.subscribe((id) => id !== "link-data" && question$.value?.answer(null));

/** Consent lasts for the tab, so that a reload or the back button does not ask again. */
const CONSENT = "dreamscope.fetches-from.";

/** The link's URL, if it is one that the studio would ever fetch. */
export function urlOf({ url }: DataRef): URL | undefined {
  const parsed =
    url !== undefined && URL.canParse(url, location.href) ? new URL(url, location.href) : undefined;
  return parsed && /^https?:$/.test(parsed.protocol) && !isStandalone() ? parsed : undefined;
}

function isTrusted({ origin }: URL): boolean {
  try {
    return origin === location.origin || sessionStorage.getItem(CONSENT + origin) !== null;
  } catch {
    return false;
  }
}

// Whatever has opened from a URL was typed or allowed by the reader.
session$.subscribe((session) => {
  const origin = session?.request.origin;
  const url = origin?.kind === "url" ? urlOf(origin) : undefined;
  try {
    if (url) sessionStorage.setItem(CONSENT + url.origin, "");
  } catch {
    // The reader is asked again next time.
  }
});

/** A whole URL is sent as it stands, since a signature may cover its very spelling. */
export function fromUrl(data: DataRef): OpenRequest {
  const { url = "" } = data;
  return {
    origin: { kind: "url", url: URL.canParse(url) ? url : (urlOf(data)?.href ?? url) },
    expected: data,
  };
}

/** The places to try without asking, in order. */
export function placesFor(data: DataRef): OpenRequest[] {
  const copy = recents$.value.find(({ id, bytes }) =>
    // The file of a crashed run is told by its size here, and by its hash once it is open.
    id === null ? !data.id && data.inputs?.[0]?.bytes === bytes : id === data.id,
  );
  const url = urlOf(data);
  const places: (OpenRequest | undefined | false)[] = [
    copy && { origin: { kind: "stored", key: copy.key, name: data.name ?? copy.title }, expected: data },
    data.scenario && { origin: { kind: "scenario", scenario: data.scenario }, expected: data },
    url && isTrusted(url) && fromUrl(data),
    data.slice && { origin: { kind: "slice", data } },
  ];
  return places.filter((place) => typeof place === "object");
}

export function askForData(
  data: DataRef,
  context: Pick<DataQuestion, "trouble" | "note"> = {},
): Promise<OpenRequest | null> {
  question$.value?.answer(null);
  return new Promise((resolve) => {
    function answer(request: OpenRequest | null): void {
      question$.next(null);
      if (dialog$.value === "link-data") closeDialog();
      resolve(request);
    }
    question$.next({ data, ...context, answer });
    openDialog("link-data");
  });
}

export function answerWithFiles(files: readonly NamedFile[]): void {
  const question = question$.value;
  if (files.length > 0) question?.answer({ files, expected: question.data });
}

/** The best place to open the data from; null if the reader declines to name one. */
export async function locateData(data: DataRef): Promise<OpenRequest | null> {
  return placesFor(data)[0] ?? askForData(data);
}
