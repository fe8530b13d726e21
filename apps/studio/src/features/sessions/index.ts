import { lazy } from "react";
import type { Feature } from "../../model/feature";
import { BackToTable, OpenEach } from "./Buttons";
import { areManySessions } from "./many-sessions";
import { SessionTable } from "./session-table";

/** Many captures or logs, as a table with a row for each. */
export const sessionsFeature: Feature = (studio) => ({
  pages: [{ id: "sessions", Component: lazy(() => import("./SessionsPage")) }],
  afterOpening: [
    {
      async takeOver(files, opened) {
        const wasCancelled = !opened && studio.recordings.failure$.value === null;
        if (wasCancelled || !areManySessions(files, opened)) return false;
        return studio
          .state(SessionTable)
          .show(files)
          .catch((error: unknown) => {
            studio.notices.reportError(error);
            return false;
          });
      },
    },
  ],
  headerBadges: [{ id: "sessions", Component: BackToTable, order: 5 }],
  startActions: [{ id: "sessions", Component: BackToTable }],
  leftOutActions: [{ id: "each", Component: OpenEach, order: 10 }],
});
