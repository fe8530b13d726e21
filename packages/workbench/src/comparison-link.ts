import type { CompareResult, Divergence } from "@dreamscope/analysis";
import { type Comparison, type DataRef, DEFAULT_VIEW, EMPTY_LINK, type Link } from "@dreamscope/evidence";

type Settled = Pick<CompareResult, "alignment" | "matches" | "tolerance">;

/** It holds the offset that was found, so that a link shows the same frames in every release. */
export function comparisonWith(
  data: DataRef,
  { alignment: { mode, offset }, matches, tolerance }: Settled,
): Comparison {
  return { data, alignment: { mode, offset }, matches, tolerance };
}

export function divergenceLink(
  data: DataRef,
  compare: Comparison,
  { frame, event, guid, message }: Divergence,
): Link {
  const view = {
    ...DEFAULT_VIEW,
    frame,
    event,
    entity: guid ?? undefined,
    panels: { bottom: "compare" },
    note: message,
  };
  return { ...EMPTY_LINK, data, compare, view };
}
