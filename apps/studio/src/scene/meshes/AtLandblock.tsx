import { type CellId, ZERO } from "@dreamscope/core";
import { type ReactElement, type ReactNode, useRef } from "react";
import type { Group } from "three";
import { useEachPicture } from "./picture";

/** Its children are in the landblock-local metres of the cell's landblock. */
export function AtLandblock({ cell, children }: { cell: CellId; children: ReactNode }): ReactElement {
  const group = useRef<Group>(null);
  useEachPicture(({ pen }) => group.current?.position.copy(pen.projection.toScene({ cell, ...ZERO })));
  return <group ref={group}>{children}</group>;
}
