import type { ImportOptions } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import { KeysAndClocks } from "../import-options";
import { ComparisonRequest, type RequestedComparison } from "./request";

export default function KeysOfBDialog(): ReactElement | null {
  const studio = useStudio();
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const requested = useValue(comparisonRequest.requestedComparison$);
  async function readAgain({ run, options }: RequestedComparison, change: ImportOptions): Promise<void> {
    const again = await comparisonRequest.importAgain(run, change);
    if (!again) return;
    comparisonRequest.requestComparison({ run: again, options });
    studio.notices.notify("Read run B again.");
  }
  return (
    requested && (
      <KeysAndClocks
        title="Run B's debugger keys and clocks"
        run={requested.run}
        readAgain={(change) => readAgain(requested, change)}
      />
    )
  );
}
