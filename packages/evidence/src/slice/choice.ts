// What goes into a slice. A choice travels with its slice, so whoever has the whole recording can cut it again
// and compare. The rule of `isChosen` is therefore part of the link format.
import { guidOf, LIMITS, type WorldEvent } from "@dreamscope/core";
import { z } from "zod";

const frame = z.int().min(0).max(LIMITS.frames.most);
const ids = z.array(z.uint32()).readonly();

export const sliceChoiceSchema = z.object({
  range: z.object({ from: frame, to: frame }).refine(({ from, to }) => from <= to),
  /** Entities and items. */
  guids: ids,
  /** The local player, for its whereabouts alone. */
  player: z.uint32().optional(),
  /** Cells and objects, for their geometry. */
  geometry: ids,
  /** Walkable queries, contact planes and cell changes, which name no entity. */
  collision: z.boolean().optional(),
  /** The decoded packets and log lines behind the events. */
  sources: z.boolean().optional(),
  unknownLines: z.boolean().optional(),
  replaceNames: z.boolean().optional(),
});

export type SliceChoice = Readonly<z.output<typeof sliceChoiceSchema>>;

export function isChosen(choice: SliceChoice, event: WorldEvent): boolean {
  const guid = guidOf(event);
  const own = guid !== undefined && choice.guids.includes(guid);
  const ofPlayer = guid !== undefined && guid === choice.player;
  switch (event.type) {
    case "generation":
      return true;
    case "marker":
      return event.kind === "restart";
    case "player":
      return own || ofPlayer || guid === undefined;
    case "entity":
    case "identity":
    case "position":
    case "body":
      return own || ofPlayer;
    case "query":
    case "contact":
    case "transit":
    case "polygon":
      return choice.collision === true;
    case "message":
      return own && choice.sources === true;
    case "log":
      if (!event.known) return choice.unknownLines === true && (own || guid === undefined);
      return choice.sources === true && (own || (guid === undefined && choice.collision === true));
    case "cell":
      return choice.geometry.includes(event.cell);
    case "object":
    case "placement":
      return choice.geometry.includes(event.object);
    default:
      return own;
  }
}
