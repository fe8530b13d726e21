// Where a link's data comes from, nearest first: this browser's own copy, a built-in scenario, a URL that the
// reader trusts, the link's slice, and only then a question to the reader.

import type { DataRef } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import type { NamedFile, OpenRequest } from "../../worker/protocol";
import { isStandalone } from "./standalone";

export interface DataQuestion {
  readonly data: DataRef;
  /** Why the reader is asked, when a place was tried and failed. */
  readonly problem?: string;
  /** The sender's note, which can be read without the data. */
  readonly note?: string;
  /** Null declines. */
  readonly answer: (request: OpenRequest | null) => void;
}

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

/** A whole URL is sent as it stands, since a signature may cover its exact text. */
export function fromUrl(data: DataRef): OpenRequest {
  const { url = "" } = data;
  return {
    origin: { kind: "url", url: URL.canParse(url) ? url : (urlOf(data)?.href ?? url) },
    expected: data,
  };
}

/** The places to try without asking, in order. */
export function placesFor(studio: Studio, data: DataRef): OpenRequest[] {
  const copy = studio.recents.list$.value.find(({ id, bytes }) =>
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

/** Asks the reader for a link's data. */
export class DataLocator extends FeatureState {
  readonly question$ = new BehaviorSubject<DataQuestion | null>(null);

  constructor(studio: Studio) {
    super(studio);
    // Another dialog may take the question's place, which declines it.
    this.own(
      studio.shell.dialog$.subscribe((id) => id !== "link-data" && this.question$.value?.answer(null)),
    );
    // Whatever has opened from a URL was typed or allowed by the reader.
    this.own(
      studio.recording$.subscribe((recording) => {
        const origin = recording?.request.origin;
        const url = origin?.kind === "url" ? urlOf(origin) : undefined;
        try {
          if (url) sessionStorage.setItem(CONSENT + url.origin, "");
        } catch {
          // The reader is asked again next time.
        }
      }),
    );
  }

  askForData(
    data: DataRef,
    context: Pick<DataQuestion, "problem" | "note"> = {},
  ): Promise<OpenRequest | null> {
    this.question$.value?.answer(null);
    return new Promise((resolve) => {
      const answer = (request: OpenRequest | null): void => {
        this.question$.next(null);
        if (this.studio.shell.dialog$.value === "link-data") this.studio.shell.closeDialog();
        resolve(request);
      };
      this.question$.next({ data, ...context, answer });
      this.studio.shell.openDialog("link-data");
    });
  }

  answerWithFiles(files: readonly NamedFile[]): void {
    const question = this.question$.value;
    if (files.length > 0) question?.answer({ files, expected: question.data });
  }

  /** The best place to open the data from; null if the reader declines to name one. */
  async locateData(data: DataRef): Promise<OpenRequest | null> {
    return placesFor(this.studio, data)[0] ?? this.askForData(data);
  }
}
