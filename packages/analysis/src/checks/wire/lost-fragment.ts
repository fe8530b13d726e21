import { toFrame } from "@dreamscope/core";
import type { Check } from "../check";

export const lostFragment: Check = {
  id: "wire/lost-fragment",
  contract: "Every message arrives whole.",
  needs: "game messages",
  watch: ({ judged, report }) => ({
    message: judged,
    lost({ frame, begunAt = frame, direction, messageId, received, expected }) {
      judged();
      report({
        frame: toFrame(Math.min(begunAt, frame)),
        message: `Expected ${expected} fragments of the ${direction}'s message ${messageId}, but only ${received} arrived.`,
      });
    },
  }),
};
