import { type CollisionSummary, summariseCollisions } from "@dreamscope/analysis";
import { breathe } from "../breathe";
import type { Run } from "../runs";

export const collisionSummary = ({ recording, signal }: Run): Promise<CollisionSummary> =>
  summariseCollisions({
    async *read(range, types) {
      for await (const events of recording.read(range, types)) {
        await breathe();
        signal.throwIfAborted();
        yield events;
      }
    },
  });
