export interface View {
  readonly name: string;
  readonly about: string;
  /** Those that `sql` selects, in order. */
  readonly columns: readonly string[];
  readonly sql: string;
}

const columnsAfterName = (names: string): string[] =>
  `recording frame event time provenance guid name ${names}`.split(" ");

export const VIEWS: readonly View[] = [
  {
    name: "packets",
    about:
      "Each position update with its entity, its route, and the seconds since the entity's update before it.",
    columns: columnsAfterName(
      "kind interval place grounded gate refusal teleportAdvanced stamps routeProvenance role arm effect playerDistance bodyToTarget jump steps",
    ),
    sql: `
      WITH p AS (
        SELECT *, lead(event) OVER (PARTITION BY recording, guid, frame ORDER BY event) AS nextEvent FROM position
      )
      SELECT p.recording, p.frame, coalesce(r.event, p.event) AS event, p.time, p.provenance, p.guid, e.name, e.kind,
        p.time - lag(p.time) OVER (PARTITION BY p.recording, p.guid ORDER BY p.frame, p.event) AS "interval",
        p.place, p.grounded, p.gate, p.refusal, p.teleportAdvanced, p.stamps,
        r.provenance AS routeProvenance, r.role, r.arm, r.effect, r.playerDistance, r.bodyToTarget, r.jump, r.steps
      FROM p
      LEFT JOIN route r ON r.recording = p.recording AND r.guid = p.guid AND r.frame = p.frame
        AND r.event > p.event AND r.event < coalesce(p.nextEvent, r.event + 1)
      LEFT JOIN entities e ON e.recording = p.recording AND e.guid = p.guid
      WHERE p.cause = 'update'`,
  },
  {
    name: "snaps",
    about: "Each route that moved a body at once, with its entity and how far it went.",
    columns: columnsAfterName("kind role arm effect jump playerDistance steps"),
    sql: `
      SELECT recording, frame, event, time, provenance, guid, name, kind, role, arm, effect, jump, playerDistance, steps
      FROM route LEFT JOIN entities USING (recording, guid)
      WHERE effect IN ('snapped', 'placed')`,
  },
  {
    name: "item_moves",
    about: "Each stage of a request to move an item, with the item's name.",
    columns: columnsAfterName("action stage container other amount error"),
    sql: `
      SELECT recording, frame, event, time, provenance, guid, name, action, stage, container, other, amount, error
      FROM move LEFT JOIN (
        SELECT recording, guid, arg_max(name, frame) AS name FROM inventory GROUP BY ALL
      ) USING (recording, guid)`,
  },
];

/** `field(fields, 'key')` gives the text of a message's or log line's field. */
export const MACROS =
  "CREATE MACRO field(fields, wanted) AS list_filter(fields, each -> each.key = wanted)[1].value";
