import type { DataRef, Link } from "@dreamscope/evidence";
import { chunksOf, type Opened } from "../open-inputs";
import { type DataOrigin, nameData, sha256Of, UNFINISHED_RECORDING } from "./name-data";
import { recordAt } from "./source-record";

/** Names the data as fully as it can be named, which takes some reading. */
export async function makeLink(
  opened: Opened,
  origin: DataOrigin,
  moment: Omit<Link, "data">,
): Promise<Link> {
  const { recording, source } = opened;
  let data: DataRef = nameData(opened, origin);
  if (!data.id && !data.live) {
    // The file of a crashed or live run has no id, and is named by the hash of its bytes so far.
    const bytes = await source.size();
    const sha256 = await sha256Of(chunksOf(source, bytes));
    const file = { name: source.name, bytes, sha256, format: UNFINISHED_RECORDING, importerVersion: 0 };
    data = { ...data, inputs: [file], options: undefined };
  } else if (data.inputs) data = { ...data, record: await recordAt(recording, moment.view.frame) };
  return { ...moment, data };
}
