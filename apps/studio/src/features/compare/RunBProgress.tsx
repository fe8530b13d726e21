import type { ReactElement } from "react";
import { useFeatureState } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import { ComparisonRequest } from "./request";

export function RunBProgress(): ReactElement | null {
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const opening = useValue(comparisonRequest.openingRunB$);
  if (!opening) return null;
  return (
    <div className="row">
      Opening run B
      <progress className="grow" aria-label="Opening run B" value={opening.share ?? undefined} />
      <button type="button" className="button" onClick={opening.cancel}>
        Cancel
      </button>
    </div>
  );
}
