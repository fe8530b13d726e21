import type { ReactElement } from "react";
import { plural } from "../../ui/format";
import { useGeometry } from "./geometry";

export function UnplacedBadge(): ReactElement | null {
  const count = useGeometry().unplaced.length;
  if (count === 0) return null;
  return (
    <span className="warn" title={`${plural(count, "object")} to place`}>
      {count}
    </span>
  );
}
