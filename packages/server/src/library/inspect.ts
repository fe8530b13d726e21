import { formatId } from "@dreamscope/core";
import { type ByteSource, openRecording } from "@dreamscope/recording";
import { type UploadDetails, unknownLinesOf } from "@dreamscope/workbench";
import { Refusal } from "../http/refusal";
import type { UploadedFile } from "../storage/store";
import type { StoredEntry } from "./catalogue";

export interface Claims extends UploadDetails {
  readonly id: string;
  /** A `Content-Digest` header. */
  readonly digest?: string;
}

/** These keep an entry small whatever the recording holds. */
const SEARCHED_ENTITIES = 2000;
const LISTED_SOURCES = 100;
const clipped = (text: string): string => text.slice(0, 200);

/** Reads all of an upload, and gives its entry if it is the whole, sound recording that it claims to be. */
export async function inspectUpload(
  file: UploadedFile,
  source: ByteSource,
  claims: Claims,
): Promise<StoredEntry> {
  const stated = claims.digest?.match(/sha-256=:([^:]*):/i)?.[1];
  if (stated !== undefined && Buffer.from(stated, "base64").toString("hex") !== file.sha256) {
    throw new Refusal(
      422,
      "The upload does not match its Content-Digest. Nothing was stored; send it again.",
    );
  }
  const recording = await openRecording(source);
  await recording.verify();
  const [flaw] = recording.warnings;
  if (flaw) throw new Refusal(422, `The upload is not one whole recording. ${flaw}`);
  if (recording.id !== claims.id) {
    throw new Refusal(422, `The upload does not match its hash: its content has the id ${recording.id}.`);
  }
  if (!claims.unknownLines) {
    for await (const _ of unknownLinesOf(recording)) {
      throw new Refusal(
        422,
        "The upload has log lines with unknown tags. Leave them out, or add ?unknownLines=include.",
      );
    }
  }
  const { manifest, frames, eventCount } = recording;
  const { entities, provenances } = await recording.directory();
  const named = entities
    .slice(0, SEARCHED_ENTITIES)
    .flatMap(({ guid, name = "" }) => [formatId(guid), clipped(name)]);
  return {
    id: claims.id,
    title: clipped(manifest.title),
    description: claims.description ?? "",
    uploadedAt: new Date().toISOString(),
    bytes: file.bytes,
    sha256: file.sha256,
    frames,
    durationSeconds: manifest.durationSeconds,
    events: eventCount,
    entities: entities.length,
    provenances,
    sources: manifest.sources
      .slice(0, LISTED_SOURCES)
      .map(({ name, format }) => ({ name: clipped(name), format: clipped(format) })),
    keywords: [...new Set(named)].join("\n"),
  };
}
