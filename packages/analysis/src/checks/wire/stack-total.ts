// The server answers a merge or a split with separate messages about its two stacks. They are compared once
// both have been heard of, or once the second is overdue.
import { type EventOf, formatId, type Guid } from "@dreamscope/core";
import type { Check } from "../check";
import { secondsOf } from "../seconds";

/** The player may have to walk to the stack before the server answers. */
const ANSWER_SECONDS = 30;
/** The parts of one answer come together, unless one has to be sent again. */
const REST_OF_ANSWER_SECONDS = 5;

interface Stacking {
  readonly request: EventOf<"move">;
  readonly before: readonly [number, number];
  /** The sizes of the source and of the other stack, as the server has since given them. */
  readonly after: [number | undefined, number | undefined];
  answer?: EventOf<"item">;
}

function describe({ request, before, after }: Stacking): string | undefined {
  const [source, other] = [after[0] ?? before[0], after[1] ?? before[1]];
  const total = before[0] + before[1];
  if (source + other === total) return undefined;
  const what = request.other
    ? `merge of ${before[0]} with the ${before[1]} of ${formatId(request.other)}`
    : "split";
  return `Expected the ${what} to keep a total of ${total}, but it left ${source} and ${other}, which make ${source + other}.`;
}

export const stackTotal: Check = {
  id: "wire/stack-total",
  contract: "A split or a merge keeps the total of its two stacks.",
  needs: "answered split or merge of stacks of known size",
  watch({ world, judged, report }) {
    const sizes = new Map<Guid, number>();
    const open = new Map<Guid, Stacking>();

    function settle(stacking: Stacking): void {
      const { request, answer } = stacking;
      open.delete(request.guid);
      if (!answer) return;
      judged();
      const message = describe(stacking);
      if (message) report({ frame: answer.frame, guid: request.guid, message });
    }

    function settleOverdue(now: number): void {
      for (const stacking of open.values()) {
        const { request, answer } = stacking;
        const due = answer ? secondsOf(answer) + REST_OF_ANSWER_SECONDS : secondsOf(request) + ANSWER_SECONDS;
        if (now > due) settle(stacking);
      }
    }

    /** A split's new stack is known only as the next new stack of the same class. */
    function isOtherStack({ request }: Stacking, item: EventOf<"item">): boolean {
      if (request.action === "merge") return item.guid === request.other;
      const classOf = (guid: Guid) => world.entities.get(guid)?.identity?.classId;
      const sameClass = classOf(item.guid) === (classOf(request.guid) ?? classOf(item.guid));
      return item.cause === "create" && !sizes.has(item.guid) && sameClass;
    }

    function hear(item: EventOf<"item">, size: number): void {
      for (const stacking of open.values()) {
        const side = item.guid === stacking.request.guid ? 0 : 1;
        const previous = stacking.before[side];
        if (side === 1 && !isOtherStack(stacking, item)) continue;
        // A repeated create that changes nothing is no answer.
        if ((item.cause === "create" && size === previous) || stacking.after[side] !== undefined) continue;
        stacking.after[side] = size;
        stacking.answer = item;
        if (!stacking.after.includes(undefined)) settle(stacking);
        return;
      }
    }

    /** A request that waits behind another for the same stack starts from a size that is not known yet. */
    const isBusy = (guid: Guid | undefined): boolean =>
      [...open.values()].some(({ request }) => guid && (request.guid === guid || request.other === guid));

    return {
      move(request) {
        const { guid, action, stage, other } = request;
        settleOverdue(secondsOf(request));
        if (stage === "refused" || stage === "rolled-back") open.delete(guid);
        if (stage !== "requested" || (action !== "merge" && action !== "split")) return;
        if (isBusy(guid) || isBusy(other)) return;
        const [source, target] = [sizes.get(guid), action === "split" ? 0 : other && sizes.get(other)];
        if (source === undefined || target === undefined) return;
        open.set(guid, { request, before: [source, target], after: [undefined, undefined] });
      },
      item(item) {
        settleOverdue(secondsOf(item));
        const size = item.cause === "remove" ? 0 : item.stackSize;
        if (size === undefined) return;
        hear(item, size);
        if (item.cause === "remove") sizes.delete(item.guid);
        else sizes.set(item.guid, size);
      },
      end: (frame, seconds) => settleOverdue(secondsOf({ frame, time: seconds ?? undefined })),
    };
  },
};
