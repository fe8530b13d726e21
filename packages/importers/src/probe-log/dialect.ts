import { toGuid } from "@dreamscope/core";
import type { Movers } from "../movers";
import { Entry } from "../tagged-log/entry";
import type { Dialect } from "../tagged-log/parser";
import { COLLISION_TAGS } from "./collision-tags";
import type { Meaning, Memory } from "./meaning";
import { REMOTE_TAGS } from "./remote-tags";

/**
 * Physics probes that are kept to be searched and plotted, and mean nothing more here. A known line is shared
 * unasked, so the dump tags, which print a local path, are not among them.
 */
const PLAIN_TAGS = [
  ...["cell-swept", "cellset-build", "cell-set-summary", "step-walk-adjust", "issue98-walkable-detail"],
  ...["push-back", "push-back-disp", "push-back-cell", "indoor-bsp", "other-cells", "stepdown-decide"],
  ...["place-fail", "resolve-bldg", "steep-roof", "perfectclip-tail"],
  ...["transit-fail-insert", "transit-fail-stepup", "transit-fail-walk", "transit-fail-adjust"],
];

const plain: Meaning = (entry) => {
  const mover = entry.id("ent") ?? entry.id("mover");
  return { guid: mover ? toGuid(mover) : undefined, events: [] };
};

const MEANINGS = new Map<string, Meaning>([
  ...PLAIN_TAGS.map((tag) => [tag, plain] as const),
  ...Object.entries({ ...COLLISION_TAGS, ...REMOTE_TAGS }),
]);

export const isProbeTag = (tag: string): boolean => MEANINGS.has(tag);
const hasClock = (tag: string): boolean => tag.startsWith("remote-slide-") || tag === "tp-probe";

export function probeDialect(movers: Movers): Dialect {
  const memory: Memory = { assumptions: new Set() };
  return {
    knows: isProbeTag,
    continues: (tag) => tag === "resolve-bldg",
    read(line) {
      const entry = new Entry(line);
      const milliseconds = hasClock(line.tag) ? entry.count("t") : undefined;
      const { guid, isPlayer, events } = (MEANINGS.get(line.tag) ?? plain)(entry, memory);
      const introduction = () => (guid && events.length > 0 ? movers.introduce(guid, isPlayer) : []);
      return { guid, milliseconds, events: () => [...introduction(), ...events] };
    },
    finish: () => [...memory.assumptions],
  };
}
