import { type Delta, type Frame, formatId } from "@dreamscope/core";
import type { Check } from "../check";
import { isInWorld } from "./prior-delta";

export const teardown: Check = {
  id: "stream/teardown",
  contract: "A reset takes every entity out of the world and every object out of the table.",
  needs: "reset: no generation is sealed, or followed by another",
  watch({ world, judged, report }) {
    let open: number | undefined;
    let newest = -1;

    function close(frame: Frame): void {
      const ended = open;
      if (ended === undefined) return;
      open = undefined;
      judged();
      const isLeft = (delta: Delta): boolean => delta.generation === ended && delta.provenance !== "modelled";
      const expected = `Expected the reset of generation ${ended} to`;
      for (const { guid, delta } of world.entities.values()) {
        if (!delta || !isLeft(delta) || !isInWorld(delta)) continue;
        report({
          frame,
          guid,
          message: `${expected} withdraw this entity, but it is still in cell ${formatId(delta.cell)}.`,
        });
      }
      for (const item of world.items.values()) {
        if (isLeft(item))
          report({
            frame,
            guid: item.guid,
            message: `${expected} remove this object, but it is still in the table.`,
          });
      }
    }

    // acdream's own deltas have no seal, so there the next generation's first delta shows the reset.
    function reach({ generation, frame }: Pick<Delta, "generation" | "frame">): void {
      if (generation <= newest) return;
      close(frame);
      open = newest = generation;
    }

    return {
      entity: reach,
      inventory: reach,
      generation(event) {
        reach(event);
        if (event.edge === "sealed" && event.generation === open) close(event.frame);
      },
    };
  },
};
