import type { Divergence } from "@dreamscope/analysis";
import { useFeatureState, useMoment, useStudio, useView } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import { divergenceAt } from "./go-to-divergence";
import { ComparisonOutcome } from "./outcome";

export function useCurrentDivergence(): Divergence | undefined {
  const studio = useStudio();
  const { chosen$, outcome$ } = useFeatureState(ComparisonOutcome);
  // These three are what `divergenceAt` reads besides the position.
  useValue(chosen$);
  useValue(outcome$, ({ list }) => list);
  useView(({ item, entity }) => item ?? entity);
  return useMoment((moment) => divergenceAt(studio, moment));
}
