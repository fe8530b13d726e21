import { formatId } from "@dreamscope/core";
import { PLACEMENT_WRITES } from "@dreamscope/motion";
import type { Check } from "../check";
import { type Route, watchRoutedPackets } from "./routed-packet";

const wasStored = ({ placement, superseded }: Route): boolean =>
  placement !== undefined && PLACEMENT_WRITES[placement] === "stored" && !superseded;

export const parentMismatch: Check = {
  id: "cell/parent-mismatch",
  contract: "After a stored placement, the entity is presented in the packet's cell.",
  needs: "stored placements with the cell in which the entity was then presented",
  layer: "cells",
  watch: (context) =>
    watchRoutedPackets(
      context,
      { routes: wasStored, effects: ["presence"] },
      ({ route, position, effects, report }) => {
        const presented = effects.findLast((effect) => effect.type === "presence")?.presentedCell;
        if (!position || presented === undefined) return;
        context.judged();
        const wire = position.place.cell;
        const lead = `The placement was stored (${route.placement})`;
        if (presented !== wire) {
          report(
            `${lead}, so the entity should be presented in the packet's cell ${formatId(wire)}. It is in ${formatId(presented)}.`,
          );
        } else if (route.to && route.to.cell !== wire) {
          report(
            `${lead} in cell ${formatId(wire)}, and the body's own cell is still ${formatId(route.to.cell)}.`,
            "AP-138",
          );
        }
      },
    ),
};
