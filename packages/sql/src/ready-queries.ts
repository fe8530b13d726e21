export interface ReadyQuery {
  readonly title: string;
  readonly sql: string;
}

const ready = (title: string, ...lines: string[]): ReadyQuery => ({ title, sql: lines.join("\n") });

/** The usual questions. Those that give frames lead to them. */
export const READY_QUERIES: readonly ReadyQuery[] = [
  ready(
    "The largest snaps",
    "SELECT frame, event, guid, name, arm,",
    "  round(jump, 2) AS metres, provenance",
    "FROM snaps",
    "WHERE role IS DISTINCT FROM 'local'",
    "  AND arm <> 'TeleportPlacement'",
    "ORDER BY jump DESC LIMIT 100",
  ),
  ready(
    "Arms for each entity",
    "SELECT guid, name, arm, provenance, count(*) AS packets",
    "FROM route LEFT JOIN entities USING (recording, guid)",
    "WHERE arm IS NOT NULL",
    "GROUP BY ALL ORDER BY count(*) DESC, guid, arm",
  ),
  ready(
    "Packet intervals for each kind of entity",
    "SELECT kind, count(interval) AS intervals,",
    "  round(median(interval), 3) AS median,",
    "  round(quantile_cont(interval, 0.95), 3) AS p95,",
    "  round(max(interval), 3) AS longest",
    "FROM packets",
    "GROUP BY kind HAVING intervals > 0 ORDER BY intervals DESC",
  ),
  ready(
    "The longest silences",
    "SELECT frame, event, guid, name,",
    "  round(interval, 2) AS seconds",
    "FROM packets",
    "WHERE interval IS NOT NULL",
    "ORDER BY interval DESC LIMIT 100",
  ),
  ready(
    "Time with a braking leash",
    "SELECT min(frame) AS frame, guid, name, count(*) AS ticks,",
    "  min(brake) AS hardest, provenance",
    "FROM step LEFT JOIN entities USING (recording, guid)",
    "WHERE brake < 1",
    "GROUP BY ALL ORDER BY ticks DESC",
  ),
  ready(
    "Refused item moves",
    "SELECT recording, frame, event, guid, name, action, stage,",
    "  error",
    "FROM item_moves",
    "WHERE stage IN ('refused', 'rolled-back')",
    "ORDER BY recording, frame, event",
  ),
  ready(
    "Far snaps that left the leash unarmed",
    "SELECT frame, event, guid, name, provenance",
    "FROM snaps",
    "WHERE arm = 'FarSnapPlacement'",
    "  AND NOT list_contains(steps, 'arm-leash')",
    "ORDER BY frame, event",
  ),
  ready(
    "Positions that the gate refused",
    "SELECT frame, event, guid, name, refusal,",
    "  stamps.position AS stamp",
    "FROM packets",
    "WHERE gate = 'Rejected'",
    "ORDER BY frame, event",
  ),
  ready(
    "The farthest from the server's place",
    "SELECT arg_max(frame, drift) AS frame, guid, name,",
    "  round(max(drift), 2) AS metres",
    "FROM measures LEFT JOIN entities USING (recording, guid)",
    "WHERE drift > 0",
    "GROUP BY ALL ORDER BY metres DESC LIMIT 100",
  ),
  ready(
    "The deepest queues",
    "SELECT arg_max(frame, depth) AS frame, guid, name,",
    "  max(depth) AS deepest, provenance",
    "FROM queue LEFT JOIN entities USING (recording, guid)",
    "GROUP BY ALL ORDER BY deepest DESC, guid LIMIT 100",
  ),
  ready(
    "Messages by kind",
    "SELECT direction, opcode, name, count(*) AS messages,",
    "  sum(size) AS bytes",
    "FROM message",
    "GROUP BY ALL ORDER BY messages DESC, opcode",
  ),
  ready(
    "Round-trip time through the session",
    "SELECT frame, roundTripMs",
    "FROM network",
    "WHERE roundTripMs IS NOT NULL",
    "ORDER BY frame",
  ),
  ready(
    "Findings by check",
    'SELECT min(frame) AS frame, "check", accepted,',
    "  count(DISTINCT guid) AS entities, sum(count) AS times",
    "FROM findings",
    "GROUP BY ALL ORDER BY times DESC",
  ),
];
