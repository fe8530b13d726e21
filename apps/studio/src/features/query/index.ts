import { lazy } from "react";
import { of, switchMap } from "rxjs";
import type { Feature } from "../../model/feature";
import type { Mark } from "../timeline";
import { HAS_ENGINE } from "./has-engine";
import { PinnedQuery } from "./pinned-query";
import { QueryBanner } from "./QueryBanner";
import { QueryChecks } from "./query-checks";
import { QueryRunner } from "./query-runner";

/** SQL over the events. */
export const queryFeature: Feature = (studio) => {
  const { handle$ } = studio.recordings;
  const pinned = () => studio.recordingState(PinnedQuery);
  const inLinks = {
    banners: [{ id: "query", Component: QueryBanner, order: 10 }],
    linkFields: [
      {
        read: () => ({ query: pinned().query$.value }),
        changes$: handle$.pipe(switchMap(() => pinned().query$)),
        apply: (opened: Parameters<PinnedQuery["receive"]>[0]) => pinned().receive(opened),
      },
    ],
  };
  if (!HAS_ENGINE) return inLinks;
  studio.state(QueryChecks);
  const marks$ = handle$.pipe(
    switchMap((handle) => (handle ? studio.recordingState(QueryRunner).marks$ : of([]))),
  );
  return {
    ...inLinks,
    panels: [
      { id: "query", title: "Query", area: "bottom", order: 95, Content: lazy(() => import("./Query")) },
    ],
    timelineMarks: [{ label: "Query", order: 40, marks$: studio.latestOf<readonly Mark[]>(marks$, []) }],
    paletteSources: [{ id: "Questions", Component: lazy(() => import("./PaletteQueries")), order: 50 }],
    commands: [
      {
        heading: "Query",
        order: 75,
        commands: [
          { label: "Write a query", run: () => studio.view.showPanel("bottom", "query") },
          { label: "Load SQL checks…", run: () => studio.state(QueryChecks).load() },
        ],
      },
    ],
  };
};
