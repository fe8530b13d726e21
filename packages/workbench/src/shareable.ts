import type { FrameRange, Manifest, WorldEvent } from "@dreamscope/core";
import type { ByteSink, Recording } from "@dreamscope/recording";
import { recordEvents } from "./record";

/** A log line that no importer understood, or a capture's comment. It may hold anything, such as a password. */
export const isUnknownLine = (event: WorldEvent): boolean =>
  event.type === "log" ? !event.known : event.type === "marker" && event.kind === "comment";

/** The text of each, for a preview. */
export async function* unknownLinesOf(recording: Recording, range?: FrameRange): AsyncIterable<string> {
  for await (const batch of recording.read(range, ["log", "marker"])) {
    for (const event of batch.filter(isUnknownLine)) {
      if (event.type === "log") yield event.text;
      else if (event.type === "marker") yield event.label;
    }
  }
}

/** Why a line could not be read is told by quoting it. */
function withoutQuotes(manifest: Manifest): Manifest {
  const causes = manifest.sources.flatMap(({ problems }) => problems.map(({ cause }) => cause));
  return {
    ...manifest,
    sources: manifest.sources.map((source) => ({ ...source, problems: [] })),
    warnings: manifest.warnings.filter((warning) => !causes.some((cause) => warning.includes(cause))),
  };
}

/** Writes the recording anew, finished, and without its unknown lines unless they are wanted. Gives the id. */
export function copyForSharing(sink: ByteSink, recording: Recording, unknownLines: boolean): Promise<string> {
  async function* batches(): AsyncIterable<readonly WorldEvent[]> {
    yield await recording.geometry();
    for await (const batch of recording.read())
      yield batch.filter((event) => unknownLines || !isUnknownLine(event));
  }
  return recordEvents(sink, unknownLines ? recording.manifest : withoutQuotes(recording.manifest), batches());
}
