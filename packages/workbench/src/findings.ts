import type { Finding, Occurrence } from "@dreamscope/analysis";
import type { Moment } from "./links";

/** Where a finding leads: its frame and entity, with its layer switched on. */
export function momentOfFinding(finding: Finding, { frame, guid, message }: Occurrence = finding): Moment {
  return {
    frame,
    guid: guid ?? undefined,
    layers: finding.layer ? { [finding.layer]: true } : {},
    note: `${finding.check}: ${message}`,
  };
}
