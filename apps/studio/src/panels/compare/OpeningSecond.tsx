import type { ReactElement } from "react";
import { useValue } from "../../engine/use-value";
import { openingSecond$ } from "./second-run";

export function OpeningSecond(): ReactElement | null {
  const opening = useValue(openingSecond$);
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
