// Pairs the player's requests with their answers. One message ends a use, a cast, a purchase and a sale alike,
// and names none of them, so those are answered in the order asked. A gift is answered by its item's fate.
import type { Draft, Guid } from "@dreamscope/core";
import type { Meaning } from "../wire/message";
import type { Output } from "./output";

/** A request that was older than this when the newest was made has probably been lost, and gives way. */
const GIVES_WAY_SECONDS = 10;
const MOST_OPEN = 256;

interface OpenRequest {
  readonly draft: Draft<"request">;
  readonly time: number;
}

export interface Requests {
  ask(meaning: Meaning<"request">): void;
  useDone(error: number): void;
  /** The server moved, shrank or removed the item or, with an error, said that it failed. */
  itemAnswered(guid: Guid, error?: number): void;
  /** The cast that is under way. */
  cast(): Draft<"request"> | undefined;
}

export function createRequests(out: Output, nextNumber: () => number): Requests {
  const uses: OpenRequest[] = [];
  const gifts: OpenRequest[] = [];

  function answer(open: OpenRequest[], index: number, error: number | undefined): void {
    const [request] = index < 0 ? [] : open.splice(index, 1);
    if (request) out.recorded({ ...request.draft, stage: error === undefined ? "done" : "refused", error });
  }

  return {
    ask({ guid: object, request }) {
      const guid = object || out.player;
      if (!guid) return;
      const draft: Draft<"request"> = {
        type: "request",
        guid,
        ...request,
        stage: "requested",
        number: nextNumber(),
      };
      const open = request.action === "give" ? gifts : uses;
      if (open.push({ draft, time: out.now.time }) > MOST_OPEN) open.shift();
      out.recorded(draft);
    },
    useDone(error) {
      const newest = uses.at(-1)?.time ?? 0;
      answer(
        uses,
        uses.findIndex(({ time }) => newest - time <= GIVES_WAY_SECONDS),
        error || undefined,
      );
    },
    itemAnswered(guid, error) {
      if (gifts.length > 0)
        answer(
          gifts,
          gifts.findIndex(({ draft }) => draft.guid === guid),
          error,
        );
    },
    cast: () => uses.findLast(({ draft }) => draft.action === "cast")?.draft,
  };
}
