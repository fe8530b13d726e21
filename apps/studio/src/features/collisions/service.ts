import { type CollisionSummary, summariseCollisions } from "@dreamscope/analysis";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";

const collisionSummary = ({ recording, signal }: Run): Promise<CollisionSummary> =>
  summariseCollisions({
    async *read(range, types) {
      for await (const events of recording.read(range, types)) {
        await yieldToEventLoop();
        signal.throwIfAborted();
        yield events;
      }
    },
  });

export const services = { collisionSummary };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
