import { shortHash } from "@dreamscope/workbench";
import type { OpenRecording } from "../../model/recordings";
import type { Subject } from "./subject";

export interface Integrity {
  readonly kind: "verified" | "embedded" | "different" | "damaged" | "unfinished";
  readonly label: string;
  readonly tone: "good" | "warn" | "bad" | "muted";
  readonly meaning: string;
}

export function integrityOf({ id, gaps }: OpenRecording, subject: Subject | null): Integrity {
  const check = subject?.check;
  if (check?.match === "slice") {
    const meaning =
      "The link is consistent with its own slice. Only the whole recording can show that it is authentic.";
    return { kind: "embedded", label: "Embedded slice only", tone: "warn", meaning };
  }
  if (check?.contentFault) {
    const meaning = `This is not what the link describes: ${check.contentFault}.`;
    return { kind: "different", label: "Different content", tone: "bad", meaning };
  }
  if (gaps.length > 0) {
    return {
      kind: "damaged",
      label: "Damaged",
      tone: "bad",
      meaning: "Some frames do not match their hashes.",
    };
  }
  if (check) {
    const matches =
      check.match === "reimported"
        ? "The files match the link's hashes."
        : check.match === "continued"
          ? "The recording starts with the live session that the link names."
          : "The recording matches the link's hash.";
    // A pinned query runs only on a click, and has its own verdict.
    const hasQuery = check.link.query?.result !== undefined;
    return {
      kind: "verified",
      label: `${hasQuery ? "Data matches" : "Verified"} ${id ? shortHash(id) : ""}`,
      tone: hasQuery ? "muted" : "good",
      meaning: hasQuery
        ? `${matches} That says nothing of the link's query, which is checked when you run it.`
        : matches,
    };
  }
  return id
    ? {
        kind: "verified",
        label: `Verified ${shortHash(id)}`,
        tone: "good",
        meaning: `Every part read matches the hash ${id}.`,
      }
    : {
        kind: "unfinished",
        label: "No hash yet",
        tone: "muted",
        meaning: "A recording gets its hash when it is finished.",
      };
}
