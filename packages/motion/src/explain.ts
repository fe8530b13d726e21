// Why a packet took its arm, from the recorded inputs alone. A client's log may leave inputs out, so each
// test can be unknown, and an arm is expected only when every value of the unknown inputs gives the same one.
import type { Arm, Client, Disposition, Draft } from "@dreamscope/core";
import { chooseArm, classify, isUnrouted, type Role } from "./classifier";
import { CLIENT_RULES, type ClientRules } from "./clients";
import { DEFAULT_SETTINGS } from "./settings";

type Route = Draft<"route">;
type Position = Draft<"position">;

export interface RouteTest {
  readonly label: string;
  readonly input: string;
  readonly threshold?: string;
  /** The answer to the label's question; undefined when the recording does not say. */
  readonly passed: boolean | undefined;
  readonly decisive: boolean;
}

export interface RouteExplanation {
  readonly tests: RouteTest[];
  readonly expectedArm: Arm | undefined;
  readonly verdict: string;
}

interface Known {
  readonly rules: ClientRules;
  readonly role: Role;
  /** The classifier turned the packet away for a cause that no recorded input shows, such as a missing identity. */
  readonly turnedAway: boolean;
  readonly hasPlayer?: boolean;
  readonly teleportAdvanced?: boolean;
  readonly hasCell?: boolean;
  readonly grounded?: boolean;
  readonly bodyContact?: boolean;
  readonly near?: boolean;
}

const UNKNOWABLE = ["hasPlayer", "teleportAdvanced", "hasCell", "grounded", "bodyContact", "near"] as const;

const isUnusable = (distance: number | undefined): boolean =>
  distance !== undefined && !(distance >= 0 && Number.isFinite(distance));

function knownInputs(route: Route, position: Position | undefined, client: Client): Known {
  const { playerDistance, farDistance = DEFAULT_SETTINGS.farDistance } = route;
  return {
    rules: CLIENT_RULES[client],
    role: route.role ?? "remote",
    turnedAway: isUnrouted(route.disposition) && route.hasPlayer !== false,
    hasPlayer: route.hasPlayer ?? (playerDistance === undefined ? undefined : true),
    teleportAdvanced: route.teleportAdvanced ?? position?.teleportAdvanced,
    hasCell: route.hasCell,
    grounded: route.grounded ?? position?.grounded,
    bodyContact: route.bodyContact,
    near: playerDistance === undefined ? undefined : playerDistance < farDistance,
  };
}

interface Outcome {
  readonly disposition: Disposition;
  readonly arm: Arm | undefined;
}

function outcomesFor(known: Known, playerDistance: number | undefined): Outcome[] {
  const open = UNKNOWABLE.find((name) => known[name] === undefined);
  if (open) return [true, false].flatMap((value) => outcomesFor({ ...known, [open]: value }, playerDistance));
  const { rules, role, turnedAway, hasPlayer, hasCell, teleportAdvanced, grounded, bodyContact, near } =
    known as Required<Known>;
  const { disposition } = classify(
    {
      role,
      gate: turnedAway ? "Rejected" : "Apply",
      validPosition: true,
      hasPlayer,
      hasCell,
      teleportAdvanced,
      grounded,
      playerDistance: isUnusable(playerDistance) ? Number.NaN : Number(!near),
      farDistance: 1,
    },
    rules,
  );
  return [{ disposition, arm: chooseArm({ role, disposition, grounded, bodyContact }, rules) }];
}

/** Every disposition and arm that the tables could give for what was recorded, with repeats. */
export const possibleOutcomes = (route: Route, position?: Position, client: Client = "acdream"): Outcome[] =>
  outcomesFor(knownInputs(route, position, client), route.playerDistance);

/** Undefined among them stands for no arm. */
export const possibleArms = (route: Route, position?: Position, client?: Client): (Arm | undefined)[] => [
  ...new Set(possibleOutcomes(route, position, client).map(({ arm }) => arm)),
];

const yesNo = (value: boolean | undefined): string =>
  value === undefined ? "unknown" : value ? "yes" : "no";
const metres = (value: number | undefined): string =>
  value === undefined ? "unknown" : `${value.toFixed(2)} m`;

/** A test, the answer that settles the matter, and what then follows. */
type Question = Omit<RouteTest, "decisive"> & { readonly settles?: readonly [boolean, because: string] };

const ask = (label: string, passed: boolean | undefined, settles?: Question["settles"]): Question => ({
  label,
  input: yesNo(passed),
  passed,
  settles,
});

function rangeQuestion(route: Route, { near }: Known): Question {
  const limit = `${route.farDistance ?? DEFAULT_SETTINGS.farDistance} m`;
  const input = metres(route.playerDistance);
  const because = isUnusable(route.playerDistance)
    ? "its distance to the player is not usable"
    : `the packet is ${input} from the player, ${near ? "inside" : "at or past"} ${limit}`;
  const settles = near === undefined ? undefined : ([near, because] as const);
  return { label: "Near the player", input, threshold: `< ${limit}`, passed: near, settles };
}

function armQuestions(route: Route, known: Known, position?: Position): Question[] {
  const teleport = ask("Teleport stamp advanced", known.teleportAdvanced, [
    true,
    "the teleport stamp advanced",
  ]);
  if (known.role === "local") {
    const forced = position && position.gate === "ForcePosition";
    return [ask("Forced by the server", forced, [true, "the server forced the position"]), teleport];
  }
  const contact = [
    ask("Packet grounded", known.grounded, [false, "the packet is not grounded"]),
    ...(known.role === "remote"
      ? [
          ask("Body in contact", known.bodyContact, [
            false,
            "the packet is grounded and the body is in the air",
          ]),
        ]
      : []),
  ];
  const player = ask("Local player exists", known.hasPlayer, [
    false,
    "there is no local player to measure from",
  ]);
  const cell = ask("Entity has a cell", known.hasCell, [false, "the entity had no cell"]);
  const { catchesUpUnrouted } = known.rules;
  if (known.hasPlayer === false)
    return catchesUpUnrouted ? [...contact, player] : [teleport, cell, ...contact.slice(0, 1), player];
  if (known.turnedAway) {
    const classified = ask("Classified", false, [false, `the classifier gave ${route.disposition}`]);
    return catchesUpUnrouted ? [...contact, classified] : [classified];
  }
  return [player, teleport, cell, ...contact, rangeQuestion(route, known)];
}

function snapQuestions(route: Route, { snapsUntickedBody }: ClientRules): Question[] {
  const { bodyToTarget, snapDistance = DEFAULT_SETTINGS.snapDistance } = route;
  const input = metres(bodyToTarget);
  return [
    ask("First packet", route.firstPacket, [true, "it is the first packet"]),
    ...(snapsUntickedBody
      ? [ask("Body will be ticked", route.willTick, [false, "the body will not be ticked"])]
      : []),
    {
      label: "Body close to the target",
      input,
      threshold: `≤ ${snapDistance} m`,
      passed: bodyToTarget === undefined ? undefined : bodyToTarget <= snapDistance,
      settles: [false, `the body is ${input} from it, over ${snapDistance} m`],
    },
  ];
}

function answer(questions: Question[]): { tests: RouteTest[]; because?: string } {
  const settling = questions.find(({ passed, settles }) => passed !== undefined && passed === settles?.[0]);
  const tests = questions.map((question) => {
    const { label, input, threshold, passed } = question;
    return { label, input, threshold, passed, decisive: question === settling };
  });
  return { tests, because: settling?.settles?.[1] };
}

const MOST_ARMS_NAMED = 3;

function verdictOf(known: Known, arms: (Arm | undefined)[], because: string | undefined): string {
  if (known.role === "local") {
    return because ? `The local player is placed, because ${because}.` : "The local player moves itself.";
  }
  if (arms.length > 1) {
    const allowed =
      arms.length > MOST_ARMS_NAMED
        ? ""
        : ` Those that it has allow ${arms.map((arm) => arm ?? "no arm").join(" or ")}.`;
    return `The recording lacks inputs that would decide the arm.${allowed}`;
  }
  const outcome =
    arms[0] ?? (known.role === "projectile" ? "The projectile flies on untouched" : "The body is not moved");
  return because ? `${outcome}, because ${because}.` : `${outcome}.`;
}

export function explainRoute(
  route: Route,
  position?: Position,
  client: Client = "acdream",
): RouteExplanation {
  const known = knownInputs(route, position, client);
  const arms = possibleArms(route, position, client);
  const expectedArm = arms.length === 1 ? arms[0] : undefined;
  const { tests, because } = answer(armQuestions(route, known, position));
  const verdict = verdictOf(known, arms, because);
  if (expectedArm !== "SteadyStateInterpolate" && expectedArm !== "UnroutedCatchUp") {
    return { tests, expectedArm, verdict };
  }
  const snap = answer(snapQuestions(route, known.rules));
  return {
    tests: [...tests, ...snap.tests],
    expectedArm,
    verdict: snap.because ? `${verdict} It snaps, because ${snap.because}.` : verdict,
  };
}
