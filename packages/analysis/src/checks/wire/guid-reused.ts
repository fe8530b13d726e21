// A client tells two objects with one GUID apart by their instance alone. If the second's is not newer, a client
// that still holds the first, or gets a late message about it, takes them for one.
import { type EventOf, type Guid, isNewerStamp } from "@dreamscope/core";
import type { Check } from "../check";
import { onSessionEnd } from "./session-end";

type Description = Pick<
  EventOf<"identity" | "lifetime">,
  "frame" | "guid" | "name" | "classId" | "incarnation"
>;

/** A create of the old incarnation that was on its way arrives within this. */
const STRAGGLER_SECONDS = 5;

/** An object can be renamed, so names count only where a source has no classes. */
const differ = (a: Description, b: Description): boolean =>
  a.classId !== undefined && b.classId !== undefined
    ? a.classId !== b.classId
    : Boolean(a.name && b.name && a.name !== b.name);

const called = ({ name, classId, incarnation }: Description): string =>
  `${name ?? "an object"} (${classId === undefined ? "" : `class ${classId}, `}instance ${incarnation})`;

export const guidReused: Check = {
  id: "wire/guid-reused",
  contract: "An object that takes over the GUID of another has a newer instance.",
  needs: "creates with their instance",
  watch({ judged, report, now }) {
    const holders = new Map<Guid, { readonly description: Description; readonly at: number }>();

    function judge(next: Description, wasIgnored: boolean): void {
      const { frame, guid, incarnation } = next;
      if (incarnation === undefined) return;
      const { description: last, at = 0 } = holders.get(guid) ?? {};
      if (!wasIgnored) holders.set(guid, { description: next, at: now() });
      judged();
      if (last?.incarnation === undefined || isNewerStamp(incarnation, last.incarnation)) return;
      if (wasIgnored ? now() - at <= STRAGGLER_SECONDS && !differ(last, next) : !differ(last, next)) return;
      const result = wasIgnored ? " The client ignores the create." : "";
      const message = `Expected a newer instance for the GUID of ${called(last)}, but the server created ${called(next)}.${result}`;
      report({ frame, guid, name: next.name, message });
    }

    return {
      ...onSessionEnd(() => holders.clear()),
      identity(identity) {
        if (!identity.placeholder) judge(identity, false);
      },
      lifetime(lifetime) {
        // UpdateObject may make an object anything.
        if (lifetime.edge === "described") holders.delete(lifetime.guid);
        else if (lifetime.edge === "stale-create") judge(lifetime, true);
      },
    };
  },
};
