import type { EventOf } from "@dreamscope/core";
import type { Check } from "../check";
import { Waits } from "../waits";
import { counted } from "../wording";

/** Several round trips, and several requests in case one of those is lost too. */
const PATIENCE_SECONDS = 5;

type Resend = EventOf<"resend">;

export const unansweredResend: Check = {
  id: "wire/unanswered-resend",
  contract: "A packet that is asked for again is sent again, or its sender says that it has dropped it.",
  needs: "requests to send a packet again that had time to be answered",
  watch(context) {
    const { judged, report } = context;
    // A packet may come however late, so only the end of its connection or of the recording decides.
    const asked = new Waits<string, { newest: Resend }>(context, Number.POSITIVE_INFINITY, () => {});

    function giveUp(isOver: (resend: Resend) => boolean): void {
      for (const [, { moment, subject }] of asked.takeOlderThan(PATIENCE_SECONDS, ({ newest }) =>
        isOver(newest),
      )) {
        const { direction, connection, packet, requests } = subject.newest;
        const message = `Expected the ${direction} to send packet ${packet} of connection ${connection} again. It was asked ${counted(requests, "time")}, and the packet never came.`;
        judged();
        report({ ...moment, message });
      }
    }

    const keyOf = ({ direction, connection, packet }: Resend): string =>
      `${direction} ${connection} ${packet}`;

    return {
      resend(resend) {
        const key = keyOf(resend);
        if (resend.stage === "requested") asked.begin(key, { newest: resend });
        const wait = asked.get(key);
        if (wait) wait.newest = resend;
        if (resend.stage === "unanswered") giveUp((other) => other === resend);
        else if (resend.stage !== "requested") asked.settle(key);
      },
      end: () => giveUp(() => true),
    };
  },
};
