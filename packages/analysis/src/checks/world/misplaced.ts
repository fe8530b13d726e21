import type { Entity, EventOf, Guid } from "@dreamscope/core";
import { formatVector } from "@dreamscope/geometry";
import type { Check } from "../check";
import { locate, type Misplacement } from "./locate";
import { footCentre, isWalker } from "./walker";

type Sighting = EventOf<"position" | "command" | "body">;

const SUBJECTS = { position: "the server's position", command: "the client's report", body: "the body" };

/** Reports each stretch of wrong positions once, at its start. */
function misplacementCheck(kind: Misplacement, contract: string, needs: string): Check {
  return {
    id: `world/${kind}`,
    contract,
    needs,
    layer: "cells",
    watch({ landblocks, judged, report }) {
      if (landblocks.isEmpty) return {};
      const wrongNow = { position: new Set<Guid>(), command: new Set<Guid>(), body: new Set<Guid>() };

      function judge(event: Sighting, entity?: Entity): void {
        const { frame, guid, place, type } = event;
        const landblock = landblocks.of(place.cell);
        const isCreate = type !== "command" && event.cause === "create";
        if (!landblock || !isWalker(entity, place, isCreate)) return;
        const location = locate(landblock, place, footCentre(place, entity));
        if (!location?.judged.includes(kind)) return;
        judged();
        const { wrong } = location;
        if (wrong?.kind !== kind) return void wrongNow[type].delete(guid);
        if (wrongNow[type].has(guid)) return;
        wrongNow[type].add(guid);
        const message = `Expected ${SUBJECTS[type]} at ${formatVector(place, 2)} to ${wrong.expected}, but ${wrong.found}.`;
        report({ frame, guid, message });
      }

      return { position: judge, command: judge, body: judge };
    },
  };
}

export const belowGround = misplacementCheck(
  "below-ground",
  "A position is not under the terrain, nor under the floor of the room that it names.",
  "positions over known ground (add the game's data or cell dumps)",
);

export const outsideCells = misplacementCheck(
  "outside-cells",
  "An indoor position lies in some cell.",
  "positions in known indoor cells (add the game's data or cell dumps)",
);

export const wrongCell = misplacementCheck(
  "wrong-cell",
  "A position lies in the indoor cell that it names, and one that names an outdoor cell is not indoors.",
  "positions in or near known indoor cells (add the game's data or cell dumps)",
);
