import { useMemo } from "react";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import { useFeatureState } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import type { OverlayLine, PlotWindow } from "../plots";
import { ComparisonOutcome } from "./outcome";

export function useLineOfB(window: PlotWindow): OverlayLine | undefined {
  const comparisonOutcome = useFeatureState(ComparisonOutcome);
  const lineup = useValue(comparisonOutcome.outcome$, (outcome) => outcome.lineup);
  const guid = window.guid && lineup?.matching.inB(window.guid);
  const { data: series } = usePacedAsk(
    "curveOfB",
    lineup && (guid || !window.guid)
      ? [
          { handle: lineup.run.handle, alignment: lineup.alignment },
          { ...window, guid },
        ]
      : null,
  );
  return useMemo(() => (series ? { label: "Run B", series } : undefined), [series]);
}
