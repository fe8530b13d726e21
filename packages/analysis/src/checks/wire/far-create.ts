// A client forgets what lies outside the landblocks about its player. So an object that is created there, as with a
// stale position, is lost unless it soon comes near.
import { type CellId, distanceBetween, formatId, type Guid, playerGuidOf } from "@dreamscope/core";
import { CLIENT_RULES } from "@dreamscope/motion";
import type { Check } from "../check";
import { areNeighbours, playerPlace } from "../player-place";
import { Waits } from "../waits";
import { metres } from "../wording";
import { onSessionEnd } from "./session-end";

/** A create that was on its way as the player left a place arrives within this. */
const STRAGGLER_SECONDS = 10;

/** ObjectDelete, ParentEvent and PickupEvent. */
const TAKES_OUT_OF_WORLD = [0xf747, 0xf749, 0xf74a];

interface Create {
  cell: CellId;
  readonly message: string;
}

export const farCreate: Check = {
  id: "wire/far-create",
  contract:
    "An object is created in the 3 × 3 landblocks about the player, or comes there before the client forgets it.",
  needs: "creates together with the player's place",
  watch(context) {
    const { world, client, judged, report, now } = context;
    const seconds = CLIENT_RULES[client].forgetsAfterSeconds;
    /** When the player was last seen in each of its recent landblocks, by a cell of it. */
    let visits: { readonly cell: CellId; readonly at: number }[] = [];
    const far = new Waits<Guid, Create>(context, seconds, ({ moment, subject }, guid) => {
      judged();
      report({ ...moment, guid, message: subject.message });
    });

    function visit(cell: CellId): void {
      const isOther = (other: CellId): boolean => other >>> 16 !== cell >>> 16;
      visits = [
        ...visits.filter((old) => isOther(old.cell) && now() - old.at <= STRAGGLER_SECONDS),
        { cell, at: now() },
      ];
      for (const guid of far.keysWhere((create) => areNeighbours(create.cell, cell))) far.settle(guid);
    }

    return {
      ...onSessionEnd(() => far.cancelAll()),
      clock: far.clock,
      command: ({ place }) => visit(place.cell),
      position({ guid, place, cause, gate }) {
        if (gate === "Rejected") return;
        if (guid === playerGuidOf(world)) {
          const before = playerPlace(world);
          if (before) visit(before.cell);
          visit(place.cell);
          return;
        }
        const create = far.get(guid);
        const player = (create || cause === "create") && playerPlace(world);
        if (!player) return;
        const wasNear = visits.some(
          ({ cell, at }) => now() - at <= STRAGGLER_SECONDS && areNeighbours(cell, place.cell),
        );
        if (wasNear || areNeighbours(player.cell, place.cell)) {
          far.cancel(guid);
          judged();
        } else if (create) create.cell = place.cell;
        else {
          const message = `Expected a create near the player, in ${formatId(player.cell)}, but it is in ${formatId(place.cell)}, ${metres(distanceBetween(player, place), 0)} away. It came no nearer in the ${seconds} s after which a client forgets it.`;
          far.begin(guid, { cell: place.cell, message });
        }
      },
      message({ direction, opcode, guid }) {
        if (guid && direction === "server" && TAKES_OUT_OF_WORLD.includes(opcode)) far.cancel(guid);
      },
    };
  },
};
