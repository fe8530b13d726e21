// A line with a known tag is shared unasked, so it keeps only what its probe is known to print. Other keys,
// prose and output that is glued to its end are split off, and are as private as a line with an unknown tag.
import { isData, readPairs, type TaggedLine, tokensOf } from "./line";

const SLOPE = "gravity cpValid cpNz floorZ steep contact onWalkable";

/**
 * The keys that each of acdream's probes prints. A key whose value may be a name ends in `=`, and any other has a
 * number, an id, a flag or a vector. A word that stands by itself starts with `!`.
 */
// biome-ignore format: a table
const PROBE_VOCABULARY: Readonly<Record<string, string>> = {
  resolve: "ent in cell tgt out ok groundedIn cp= hit= n obj nObj walkable !env",
  "cell-transit": "pos reason=",
  "cell-swept": "ent ok inCell curCell checkCell curPos checkPos",
  "cellset-build": "seed sphere count ids",
  "step-walk": "site= step state= cur check delta cell req adj winterp stepUp stepDown insert= oi contact onWalkable cp lkcp hit slide walkPoly lastWalkPoly dist radius offsetLenSq height walkableZ winterpBeforePlacement",
  "step-walk-adjust": "branch= input output zGain cp d slide colAngle winterp",
  "walkable-nearest": "site= cell poly center r dist abs gap insideEdges overlapsSphere n d allowance stepSearch !none",
  "issue98-walkable-detail": "cell poly center projected adjusted r stepSearch walkInterp dpPos dpMove dist iDist interp parallel adjustWouldApply verts",
  "cell-set-summary": "primary containing has146 has147 foot r cells target local pointInside sphereHit !unavailable",
  "poly-dump": "cell polyId numPts sides= n d verts",
  "push-back": "site= in out delta deltaMag n d r winterp dpPos dpMove iDist applied",
  "push-back-disp": "site= center mvmt collide insertType= objState winterp return=",
  "push-back-cell": "site= primary other bspResult= halted",
  "indoor-bsp": "cell wpos lpos lprev r result= poly n sides= !WARN",
  "other-cells": "primary iter wpos lpos lprev r bs br result= cn sn negHit negN poly n d sides=",
  "stepdown-decide": "cell insert= cpValid cpNz walkableZ walkInterp accept pos",
  "cp-write": "n D caller=",
  "place-fail": "source= cell sphere r sphereIdx worldOrigin ethereal solid_leaf polyId n d returned= stepDownHeight walkableZ winterpBefore contactPlane.Nz contactPlaneValid spStepUp !no_poly_info",
  "resolve-bldg": "obj entityId partIdx",
  "remote-teleport": "guid cause= hookRan placement=",
  "local-tp": "cause= host= status= gen seq dest resolved hookTail= leash= autorun=",
  "tp-probe": "id t",
  "remote-slide-up": `guid t wireGrounded wireVel disp= playerDist bodyToTarget snapThreshold willBeDrTicked firstUpAtEntry airborne bodyVel wirePos bodyPos queueDepth failCount ${SLOPE}`,
  "remote-slide-vec": `guid t wireVel wireOmega willMarkAirborne airborneBefore bodyVel ${SLOPE}`,
  "remote-slide-snap": "producer= guid t firstUp willBeDrTicked bodyToTarget threshold body target queueDepth failCount tail tailDelta tailDeltaLen distToHead",
  "remote-slide-enq": "guid t bodyToTarget target queueDepth failCount",
  "remote-slide-tick": `guid t airborne entryNoContact entryNoWalkable velBeforeZero resolved rsInContact rsOnWalkable rsIsOnGround rsCpValid rsCpNz bodyCpValid bodyCpNz vel accel pre post out moved ${SLOPE}`,
  "transit-fail": "mover reqXY reqLen actXY actLen in tgt out lines !STUCK-TICK",
  "transit-fail-insert": "mover attempt phase= env= building= objects= outcome= collN src=",
  "transit-fail-stepup": "mover edge= n onWalkable stepUpHeight pos outcome= landedN",
  "transit-fail-walk": "mover branch= dist waterDepth oiContact spStepDown guardPassed normal outcome=",
  "transit-fail-adjust": "mover branch= in out",
  "steep-roof": "pre post resolved isOnGround Vbefore lastKnownValid checkPos curPos",
  "perfectclip-tail": "",
};
const VOCABULARIES = new Map(
  Object.entries(PROBE_VOCABULARY).map(([tag, words]) => [tag, new Set(words.split(" "))]),
);

/** Such a line starts with a stage or a field's name. So does a debugger's, with its function. */
const OPENS_WITH_NAME = new Set(["cp-write", "tp-probe", "steep-roof"]);
const NAME = /^[\w.:+!/-]{1,80}$/;
/** Lists of ids, a step such as 2/5, a hit's number, and the verdict after a normal. */
const OTHER_DATA = /^(\[?(0x[0-9a-f]{1,8},?)*\]?|\d+\/\d+|hit#\d+|->|WALKABLE|STEEP)$/i;

/** Most tokens are, and need no closer look. */
const NUMERIC_PAIR = /^(\w+)=(?:[-\d.,()]+|0x[0-9A-F]{1,8}|True|False|n\/a)$/;

type Token = "known" | "name" | "unknown pair" | "prose";

function kindOf(token: string, isFirst: boolean, tag: string): Token {
  // A debugger's keys are whatever its script chose.
  const vocabulary = VOCABULARIES.get(tag);
  if (vocabulary?.has(NUMERIC_PAIR.exec(token)?.[1] ?? "=")) return "known";
  const { fields } = readPairs(token);
  const holdsData = (field: (typeof fields)[number]): boolean => isData(field) || OTHER_DATA.test(field.raw);
  if (fields.length === 0) {
    const isName = isFirst && (!vocabulary || OPENS_WITH_NAME.has(tag)) && NAME.test(token);
    return isName || vocabulary?.has(`!${token}`) || readPairs(`v=${token}`).fields.every(holdsData)
      ? "known"
      : "prose";
  }
  const key = token.slice(0, token.indexOf("="));
  const takesName = vocabulary?.has(`${key}=`) ?? false;
  if (vocabulary && !takesName && !vocabulary.has(key)) return "unknown pair";
  if (fields.every(holdsData) && !(takesName && fields[0]?.key !== key)) return "known";
  if (takesName && NAME.test(token.slice(key.length + 1))) return "name";
  return vocabulary ? "prose" : "unknown pair";
}

export interface Split {
  /** The line without what is not known of it. */
  readonly knownText: string;
  /** The keys that only the rest has. */
  readonly privateKeys: ReadonlySet<string>;
  readonly rest: TaggedLine;
}

/** Undefined for a line that is known whole. */
export function splitKnown({ tag, text }: TaggedLine): Split | undefined {
  const body = text.slice(tag.length + 2);
  const tokens = tokensOf(body);
  const kinds = tokens.map((token, index) => kindOf(token, index === 0, tag));
  const prose = kinds.indexOf("prose");
  if (prose < 0 && !kinds.includes("unknown pair")) return undefined;
  // Where prose follows a name, its first word may be part of that name.
  const end = prose < 0 ? kinds.length : prose - Number(kinds[prose - 1] === "name");
  const isKnown = (index: number): boolean => index < end && kinds[index] !== "unknown pair";
  const known = tokens.filter((_, index) => isKnown(index)).join(" ");
  const rest = tokens.filter((_, index) => !isKnown(index)).join(" ");
  const keysIn = (pairs: string): string[] => readPairs(pairs).fields.map(({ key }) => key);
  const kept = new Set(keysIn(known));
  return {
    knownText: `[${tag}] ${known}`.trimEnd(),
    privateKeys: new Set(keysIn(body).filter((key) => !kept.has(key))),
    rest: { tag, text: `[${tag}] ${rest}`, ...readPairs(rest) },
  };
}

/** The names that end a line and are copied into its events. Other values are checked as they are read. */
const COPIED_NAMES = ["reason", "caller"];

/** The line as its dialect may read it. */
export const readablePart = (line: TaggedLine, { privateKeys }: Split): TaggedLine => ({
  ...line,
  fields: line.fields.filter(({ key }) => !(privateKeys.has(key) && COPIED_NAMES.includes(key))),
});
