// Updates often overtake their create, so an object is reported only when its session ends without one.
// Only a session that was seen to start is judged: otherwise the create may simply predate the capture.
import type { Frame, Guid } from "@dreamscope/core";
import type { Check } from "../check";

export const unknownObject: Check = {
  id: "wire/unknown-object",
  contract: "Every object that the server updates is also created.",
  needs: "login, before which any object may have been created",
  needsWholeHistory: true,
  watch({ world, judged, report }) {
    const awaited = new Map<Guid, { frame: Frame; inPortalSpace: boolean }>();
    let sawLogin = false;

    function endSession(): void {
      for (const [guid, { frame, inPortalSpace }] of awaited) {
        const when = inPortalSpace ? " while the player was in portal space" : "";
        const message = `Expected a create for this object, but the server updated it${when} and never sent one.`;
        report({ frame, guid, message });
      }
      awaited.clear();
    }

    return {
      marker({ kind }) {
        if (kind !== "login" && kind !== "logout") return;
        endSession();
        sawLogin = kind === "login";
      },
      identity({ frame, guid, placeholder }) {
        if (!sawLogin) return;
        if (!awaited.has(guid)) judged();
        if (placeholder !== "never-created") awaited.delete(guid);
        else if (!awaited.has(guid)) {
          awaited.set(guid, { frame, inPortalSpace: world.newest.portal?.edge === "entered" });
        }
      },
      end: endSession,
    };
  },
};
