import { type Delta, guidOf } from "@dreamscope/core";
import type { Check } from "../check";

export const sealed: Check = {
  id: "stream/sealed",
  contract: "A generation publishes nothing once it is sealed, or once a later one has begun.",
  needs: "entity or inventory deltas",
  watch({ judged, report }) {
    let oldestOpen = 0;
    let retiredAt = 0;

    function retireBelow(generation: number, frame: number): void {
      if (generation > oldestOpen) [oldestOpen, retiredAt] = [generation, frame];
    }

    function follow(delta: Delta): void {
      const { generation, frame } = delta;
      retireBelow(generation, frame);
      judged();
      if (generation >= oldestOpen) return;
      report({
        frame,
        guid: guidOf(delta),
        message: `Expected nothing from generation ${generation}, which was retired by frame ${retiredAt}, but it published ${delta.edge} as number ${delta.sequence}.`,
      });
    }

    return {
      entity: follow,
      inventory: follow,
      generation: ({ generation, edge, frame }) => retireBelow(generation + Number(edge === "sealed"), frame),
    };
  },
};
