// The server passes each change of keys and each jump on to everyone in sight, the player included. One that it
// misses leaves it running, or standing, a player who does otherwise.
import { type EventOf, playerGuidOf } from "@dreamscope/core";
import type { Check } from "../check";
import { Waits } from "../waits";
import { onSessionEnd } from "./session-end";

/** Retail takes up to 2.5 s while it changes world server. */
const PATIENCE_SECONDS = 5;

type Command = EventOf<"command">;

/** `run` alone moves nothing. */
const movingKeys = ({ keys = [] }: Command): string => keys.filter((key) => key !== "run").join(" and ");

function describe(command: Command): string {
  const expected = (what: string) =>
    `Expected the server to echo ${what} within ${PATIENCE_SECONDS} s, but it did not`;
  if (command.action === "jump") return `${expected("the jump")}, so others do not see it.`;
  const keys = movingKeys(command);
  return keys
    ? `${expected(`the change of keys to ${keys}`)}.`
    : `${expected("the release of the keys")}, so it moves the player on while the client stands.`;
}

export const unansweredInput: Check = {
  id: "wire/unanswered-input",
  contract: `The server echoes each change of the player's keys, and each jump, within ${PATIENCE_SECONDS} s.`,
  needs: "changes of keys, or jumps, that had time to be echoed",
  layer: "trails",
  watch(context) {
    const { world, judged, report } = context;
    let held = "";
    // A client's log tells what it sent, and not all that it got.
    let isFromWire = false;
    const inputs = new Waits<"move" | "jump", Command>(context, PATIENCE_SECONDS, ({ moment, subject }) => {
      judged();
      report({ ...moment, guid: subject.guid, message: describe(subject) });
    });

    return {
      ...onSessionEnd(() => {
        inputs.cancelAll();
        held = "";
      }),
      clock: inputs.clock,
      message() {
        isFromWire = true;
      },
      command(command) {
        if (command.action === "jump" && isFromWire) inputs.begin("jump", command);
        if (!command.keys || movingKeys(command) === held) return;
        held = movingKeys(command);
        inputs.begin("move", command);
      },
      motion({ guid, autonomous }) {
        // An order of the server's own takes the place of the keys.
        if (autonomous !== undefined && guid === playerGuidOf(world)) inputs.settle("move");
      },
      vector({ guid }) {
        if (guid === playerGuidOf(world)) inputs.settle("jump");
      },
    };
  },
};
