import type { Finding, Occurrence } from "@dreamscope/analysis";
import type { Moment } from "./links";

/** The checks whose GUID is that of an item or a container. */
const ABOUT_ITEMS = new Set(["inventory/unsettled-move", "wire/stack-total", "wire/container-mismatch"]);

/** Where a finding leads: its frame and event, and its entity or item, with its layer switched on. */
export function momentOfFinding(
  finding: Finding,
  { frame, event, guid, message }: Occurrence = finding,
): Moment {
  return {
    frame,
    event: event ?? undefined,
    ...(guid !== null && ABOUT_ITEMS.has(finding.check)
      ? { item: guid, panels: { left: "inventory" } }
      : { guid: guid ?? undefined }),
    layers: finding.layer ? { [finding.layer]: true } : {},
    note: `${finding.check}: ${message}`,
  };
}
