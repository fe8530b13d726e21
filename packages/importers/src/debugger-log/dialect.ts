import { type Draft, isFiniteVec, NO_CELL, type Plane, placeIn, vec } from "@dreamscope/core";
import type { ImportContext } from "../importer";
import { type Movers, NAMELESS_PLAYER } from "../movers";
import { Entry, need } from "../tagged-log/entry";
import type { TaggedLine } from "../tagged-log/line";
import type { Dialect, Reading } from "../tagged-log/parser";
import { type Breakpoint, readBreakpoint, vectorOf } from "./breakpoint";
import { keyMeanings } from "./key-meanings";

export const isDebuggerTag = (tag: string): boolean => /^(BP[A-Za-z0-9]{1,3}|fcl)$/.test(tag);

function planeOf(hit: Breakpoint): Plane | undefined {
  const normal = vectorOf(hit, "normal");
  const d = hit.floats.get("d");
  return normal && isFiniteVec(normal) && d !== undefined ? { normal, d } : undefined;
}

function walkableQuery(hit: Breakpoint, site: string): Draft | undefined {
  const centre = vectorOf(hit, "centre");
  return (
    centre && {
      type: "query",
      site,
      cell: hit.cell,
      centre,
      radius: hit.floats.get("radius"),
      plane: planeOf(hit),
    }
  );
}

function contactWrite(hit: Breakpoint, caller: string): Draft | undefined {
  const plane = planeOf(hit);
  return plane && { type: "contact", plane, cell: hit.cell, caller };
}

/** A line is told by its function's name or, where it has none, by the tag of acdream's cellar trace. */
const FUNCTIONS = [
  { name: "find_walkable", tag: "BPA", read: walkableQuery, lacks: "sphere centre" },
  { name: "walkable_hits_sphere", tag: "BPB", read: walkableQuery, lacks: "sphere centre" },
  { name: "set_contact_plane", tag: "BPE", read: contactWrite, lacks: "plane" },
];

const UNVERIFIED =
  "The debugger log's key names are unverified: those that were not mapped are read by their usual meaning.";

export function debuggerDialect(context: ImportContext, movers: Movers): Dialect {
  const meaningOf = keyMeanings(context.options.keyMeanings);
  const warned = new Set<string>();
  let hasBreakpoints = false;

  const standingAt = (place: Draft<"body">["place"]): Draft[] => [
    ...movers.introduce(NAMELESS_PLAYER, true),
    { type: "body", guid: NAMELESS_PLAYER, place, cause: "tick" },
  ];

  function cellLookup(line: TaggedLine, hit: Breakpoint): Reading {
    const entry = new Entry(line);
    const part = (axis: string) => need(`p${axis}`, hit.floats.get(`position.${axis}`));
    const to = placeIn(need("picked", entry.cell("picked")), vec(part("x"), part("y"), part("z")));
    const transit: Draft = {
      type: "transit",
      from: need("seed", entry.cell("seed")),
      to,
      reason: "find_cell_list",
    };
    return { fields: hit.fields, events: () => [...standingAt(to), transit] };
  }

  function read(line: TaggedLine): Reading {
    const hit = readBreakpoint(line, meaningOf);
    if (line.tag === "fcl") return cellLookup(line, hit);
    hasBreakpoints = true;
    const known = FUNCTIONS.find(({ name, tag }) => (hit.name ? hit.name.endsWith(name) : line.tag === tag));
    const meant = known?.read(hit, known.name);
    if (known && !meant && !warned.has(line.tag)) {
      warned.add(line.tag);
      const keys = hit.unmapped.slice(0, 12).join(", ");
      context.warn(
        `[${line.tag}] ${known.name} gives no ${known.lacks}${keys && `: say what its keys mean (${keys})`}`,
      );
    }
    const feet = vectorOf(hit, "position");
    const body = () => (feet && isFiniteVec(feet) ? standingAt(placeIn(hit.cell ?? NO_CELL, feet)) : []);
    return { fields: hit.fields, events: () => [...body(), ...(meant ? [meant] : [])] };
  }

  return { knows: isDebuggerTag, read, finish: () => (hasBreakpoints ? [UNVERIFIED] : []) };
}
