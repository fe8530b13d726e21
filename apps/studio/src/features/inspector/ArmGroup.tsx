import { type Entity, type EventOf, PlacementFlag } from "@dreamscope/core";
import { explainRoute, type RouteTest, STEP_LABELS } from "@dreamscope/motion";
import { Check, CircleHelp, Minus } from "lucide-react";
import { memo, type ReactElement } from "react";
import { FrameLink } from "../../bindings/FrameLink";
import { ArmTag } from "../../ui/ArmTag";
import { ARM_STYLES } from "../../ui/theme";
import { Fact, MeasureFact } from "./Fact";
import { Group } from "./Group";
import styles from "./inspector.module.css";
import { Row } from "./Row";
import { flagsText } from "./wording";

/** The recorded input behind each test that has one, for a pin or a plot. */
const TEST_PATHS: Record<string, string> = {
  "Local player exists": "last.route.hasPlayer",
  "Teleport stamp advanced": "last.route.teleportAdvanced",
  "Entity has a cell": "last.route.hasCell",
  "Packet grounded": "last.route.grounded",
  "Body in contact": "last.route.bodyContact",
  "Near the player": "route.playerDistance",
  "First packet": "last.route.firstPacket",
  "Body will be ticked": "last.route.willTick",
  "Body close to the target": "route.bodyToTarget",
};

const Sign = memo(function Sign({ passed }: { passed?: boolean }): ReactElement {
  return passed === undefined ? <CircleHelp /> : passed ? <Check /> : <Minus />;
});

/** From one packet to the next, most tests come out the same. */
const TestRow = memo(function TestRow({
  label,
  input,
  threshold,
  passed,
  decisive,
}: RouteTest): ReactElement {
  const compared =
    threshold && ` ${passed === false ? threshold.replace("<", "≥").replace("≤", ">") : threshold}`;
  return (
    <Row
      label={
        <span className={styles.test}>
          <Sign passed={passed} /> {label} {decisive && <span className={styles.decided}>decides</span>}
        </span>
      }
      value={passed === undefined ? undefined : `${input}${compared ?? ""}`}
      path={passed === undefined ? undefined : TEST_PATHS[label]}
      emphasis={decisive ? "decisive" : undefined}
    />
  );
});

function stampsText({ stamps, stored }: EventOf<"position">): string | undefined {
  return stamps && (stored ? `${stored.position} → ${stamps.position}` : String(stamps.position));
}

const REFUSALS = {
  invalid: "its pose is not valid",
  instance: "it is for another incarnation",
  position: "its position stamp is not newer",
  teleport: "its teleport stamp is older",
};

function Refused({ packet }: { packet: EventOf<"position"> }): ReactElement {
  return (
    <p className={`warn ${styles.sentence}`}>
      The gate refused a newer packet at <FrameLink frame={packet.frame} />
      {packet.refusal && `: ${REFUSALS[packet.refusal]}`}.
    </p>
  );
}

const armsInWords = (verdict: string): string =>
  Object.entries(ARM_STYLES).reduce((text, [arm, { label }]) => text.replace(arm, label), verdict);

function Steps({ steps }: { steps: EventOf<"route">["steps"] }): ReactElement {
  if (!steps?.length) return <Row label="Steps that ran" value={steps && "none"} />;
  return (
    <details className={styles.steps} open>
      <summary>Steps that ran, in order</summary>
      <ol>
        {steps.map((step, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a faulty client can run a step twice
          <li key={index}>{STEP_LABELS[step]}</li>
        ))}
      </ol>
    </details>
  );
}

export function ArmGroup({ entity }: { entity: Entity }): ReactElement | null {
  const { route, accepted, refused } = entity;
  if (!route) {
    if (!accepted) return null;
    return (
      <Group title="Why this arm" origin={accepted}>
        <p className={`muted ${styles.sentence}`}>
          {accepted.cause === "create"
            ? "It stands where it was created: no position packet has followed."
            : "The recording does not say what the client did with this packet."}
        </p>
        {refused && <Refused packet={refused} />}
      </Group>
    );
  }
  const packet = accepted?.frame === route.frame ? accepted : undefined;
  const { tests, expectedArm, verdict } = explainRoute(route, packet);
  const disagrees = expectedArm !== undefined && route.arm !== expectedArm;
  const outcome = [route.effect === "none" ? undefined : route.effect, route.placement]
    .filter(Boolean)
    .join(", ");
  return (
    <Group title="Why this arm" origin={route}>
      <Row label={<b>{route.arm ? <ArmTag arm={route.arm} /> : "No arm"}</b>} value={outcome} path="arm" />
      <p className={`${disagrees ? "bad" : "muted"} ${styles.sentence}`}>
        {disagrees && "The decision table says otherwise: "}
        {armsInWords(verdict)}
      </p>
      {refused && <Refused packet={refused} />}
      {packet?.stamps && (
        <Row
          label={
            <span className={styles.test}>
              <Sign passed /> Stamps pass the gate
            </span>
          }
          value={stampsText(packet)}
          path="last.accepted.stamps.position"
        />
      )}
      {tests.map((test) => (
        <TestRow key={test.label} {...test} />
      ))}
      {(route.effect === "snapped" || route.effect === "placed") && (
        <MeasureFact name="route.jump" optional />
      )}
      <Fact
        label="Placement flags"
        path="last.route.placementFlags"
        optional
        read={(e) => flagsText(e.route?.placementFlags, PlacementFlag)}
      />
      <Steps steps={route.steps} />
    </Group>
  );
}
