import type { Frame, Guid } from "@dreamscope/core";
import {
  type DataRef,
  DEFAULT_VIEW,
  EMPTY_LINK,
  type InputRef,
  linkUrl,
  type View,
} from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";
import { createSHA256 } from "hash-wasm";
import type { Opened } from "../open-inputs";

/** Where `dreamscope open` serves the studio. */
export const LOCAL_STUDIO_URL = "http://127.0.0.1:7461/";

/** What only the caller knows: how the data was reached. */
export type DataOrigin = Pick<DataRef, "url" | "scenario" | "live" | "name" | "bytes">;

/** The format of an input that is itself a recording, cut short and so without an id. */
export const UNFINISHED_RECORDING = "recording";

export async function sha256Of(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = await createSHA256();
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest();
}

/** The raw files behind a recording. A scenario has none, and an excerpt is not what its files would give. */
export function inputsOf({ manifest }: Recording): InputRef[] {
  if (manifest.excerpt) return [];
  return manifest.sources
    .filter(({ sha256, bytes }) => bytes > 0 && /^[0-9a-f]{64}$/.test(sha256))
    .map(({ name, bytes, sha256, format, importerVersion }) => ({
      name,
      bytes,
      sha256,
      format,
      importerVersion,
    }));
}

export function nameData({ recording, source }: Opened, origin: DataOrigin = {}): DataRef {
  const inputs = inputsOf(recording);
  const { options } = recording.manifest;
  return {
    id: recording.id ?? undefined,
    name: source.name,
    inputs: inputs.length > 0 ? inputs : undefined,
    options:
      (inputs.length > 0 && Object.keys(options).length > 0) || options.placements?.length
        ? options
        : undefined,
    ...origin,
  };
}

export interface Moment {
  readonly frame: Frame;
  /** How many of the frame's events are applied; absent for all. */
  readonly event?: number;
  readonly guid?: Guid;
  readonly item?: Guid;
  readonly panels?: View["panels"];
  readonly layers?: View["layers"];
  readonly note?: string;
}

/** Makes links that read nothing from the recording, and so are cheap enough for every finding. */
export function momentLinker(
  opened: Opened,
  base: string = LOCAL_STUDIO_URL,
  origin: DataOrigin = {},
): (moment: Moment) => string {
  const data = nameData(opened, origin);
  return ({ frame, event, guid, item, layers = {}, panels = {}, note }) =>
    linkUrl(
      {
        ...EMPTY_LINK,
        data,
        view: { ...DEFAULT_VIEW, frame, event, entity: guid, item, layers, panels, note },
      },
      base,
    );
}
