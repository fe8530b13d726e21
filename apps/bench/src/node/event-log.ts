import { eventLogLines } from "@dreamscope/importers";
import { cachedFile } from "../cache";
import { crowdName, crowdRecording } from "../crowd";
import { openFile } from "./file-source";

const PART_LENGTH = 1 << 16;

/** A recording as the text of its event log, in parts. */
export async function* eventLogOf(path: string): AsyncIterable<string> {
  const recording = await openFile(path);
  let part = "";
  for await (const line of eventLogLines(recording.manifest, recording.read(), recording.eventCount)) {
    part += `${line}\n`;
    if (part.length < PART_LENGTH) continue;
    yield part;
    part = "";
  }
  yield part;
}

/** The path of the crowd as an event log. */
export async function crowdLog(count: number): Promise<string> {
  const recording = await crowdRecording(count);
  return cachedFile(`${await crowdName(count)}.jsonl`, async (sink) => {
    for await (const text of eventLogOf(recording)) sink.write(text);
  });
}
