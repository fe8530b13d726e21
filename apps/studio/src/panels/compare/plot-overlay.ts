import { useMemo } from "react";
import { useAsk } from "../../engine/use-ask";
import { useValue } from "../../engine/use-value";
import type { OverlayLine, PlotWindow } from "../plots/overlays";
import { outcome$ } from "./outcome";

export function useLineOfB(window: PlotWindow | null): OverlayLine | undefined {
  const lineup = useValue(outcome$, (outcome) => outcome.lineup);
  const guid = window && lineup?.matching.inB(window.guid);
  const { data: series } = useAsk(
    "seriesOfB",
    window && lineup && guid
      ? [
          { handle: lineup.run.handle, alignment: lineup.alignment },
          { ...window, guid },
        ]
      : null,
  );
  return useMemo(() => (series ? { label: "Run B", series } : undefined), [series]);
}
