import { eventToLine, type Manifest, type WorldEvent } from "@dreamscope/core";
import { type Header, LOG_FORMAT, LOG_VERSION } from "./header";

/**
 * A header, then a line for each event, without line endings. Given all of a recording's events and geometry,
 * it imports back to the same states. `events` is their number, by which a cut between two lines is noticed.
 */
export async function* eventLogLines(
  { title, frameRate, frames, durationSeconds, assumptions }: Manifest,
  batches: AsyncIterable<readonly WorldEvent[]> | Iterable<readonly WorldEvent[]>,
  events?: number,
): AsyncGenerator<string> {
  const header: Header = {
    format: LOG_FORMAT,
    version: LOG_VERSION,
    title,
    frameRate,
    frames,
    durationSeconds,
    events,
    assumptions,
  };
  yield JSON.stringify(header);
  for await (const batch of batches) for (const event of batch) yield eventToLine(event);
}
