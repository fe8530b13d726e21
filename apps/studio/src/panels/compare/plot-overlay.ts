import { useMemo } from "react";
import { useValue } from "../../engine/use-value";
import type { OverlayLine, PlotWindow } from "../plots/overlays";
import { usePacedAsk } from "../timeline/use-paced-ask";
import { outcome$ } from "./outcome";

export function useLineOfB(window: PlotWindow): OverlayLine | undefined {
  const lineup = useValue(outcome$, (outcome) => outcome.lineup);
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
