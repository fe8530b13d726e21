import { type Client, type Entity, type EventOf, PlacementFlag, type WorldEvent } from "@dreamscope/core";
import { clientOf, explainRoute, type RouteTest, STEP_LABELS } from "@dreamscope/motion";
import { Check, CircleHelp, Minus } from "lucide-react";
import { memo, type ReactElement } from "react";
import { FrameLink } from "../../bindings/FrameLink";
import { useMoment, useRecording } from "../../bindings/use-studio";
import { ArmTag } from "../../ui/ArmTag";
import { ARM_STYLES } from "../../ui/theme";
import { Fact, MeasureFact } from "./Fact";
import { Group } from "./Group";
import styles from "./inspector.module.css";
import { Row } from "./Row";
import { flagsText, refusalText, yesNo } from "./wording";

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

function Refused({ packet }: { packet: EventOf<"position"> }): ReactElement {
  return (
    <p className={`warn ${styles.sentence}`}>
      The gate refused a later packet at <FrameLink frame={packet.frame} />: {refusalText(packet)}.
    </p>
  );
}

const CLIENT_NAMES: Record<Client, string> = { openac: "OpenAC", acdream: "acdream (C#)" };

function whyNoRoute({ accepted, identity }: Entity): string {
  if (accepted?.cause === "create") return "It stands where it was created: no position packet has followed.";
  if (accepted?.cause === "held") return "No position packet is recorded so far.";
  if (identity?.placeholder === "never-created") return "It is not created, so its packets take no arm.";
  return "The recording does not say what the client did with this packet.";
}

/** Within a frame, the newest position may be that of a packet whose route is not applied yet. */
function isPacketOf(route: EventOf<"route">, position: EventOf<"position">, lastEvent?: WorldEvent): boolean {
  const isNewest =
    lastEvent?.type === "position" && lastEvent.gate !== "Rejected" && lastEvent.guid === route.guid;
  const isOtherRecord = position.source === route.source && position.record !== route.record;
  return position.frame === route.frame && !isOtherRecord && !isNewest;
}

type Choice = NonNullable<EventOf<"route">["modelChoice"]>;

const choiceText = ({ arm, effect }: Choice): string =>
  [arm ? ARM_STYLES[arm].label : "No arm", effect !== "none" && effect].filter(Boolean).join(", ");

/** A log joined to a capture gives the client's choice and the model's. */
function BothChoices({ client, model }: { client: Choice; model: Choice }): ReactElement {
  return (
    <>
      <p className={`warn ${styles.sentence}`}>
        The model chose otherwise. The client's recorded choice is used.
      </p>
      <Row label="The client chose" value={choiceText(client)} path="last.route.effect" />
      <Row label="The model chose" value={choiceText(model)} path="last.route.modelChoice.arm" />
    </>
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
  const client = clientOf(useRecording().manifest);
  const { route, accepted, refused } = entity;
  const packet = useMoment(({ lastEvent }) =>
    route && accepted && isPacketOf(route, accepted, lastEvent) ? accepted : undefined,
  );
  if (!route) {
    if (!accepted && !refused) return null;
    return (
      <Group title="Why this arm" origin={accepted ?? refused}>
        {accepted && <p className={`muted ${styles.sentence}`}>{whyNoRoute(entity)}</p>}
        {refused && <Refused packet={refused} />}
      </Group>
    );
  }
  const unrouted = accepted?.cause === "update" && accepted.frame > route.frame ? accepted : undefined;
  const { tests, expectedArm, verdict } = explainRoute(route, packet, client);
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
      {route.armModelled && (
        <p className={`muted ${styles.sentence}`}>
          The arm is modelled: the log gives only the disposition, {route.disposition}.
        </p>
      )}
      {route.modelChoice && <BothChoices client={route} model={route.modelChoice} />}
      {unrouted && (
        <p className={`muted ${styles.sentence}`}>
          A later packet, at <FrameLink frame={unrouted.frame} />, has no arm so far.
        </p>
      )}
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
      {route.hookRan !== undefined && (
        <Row label="Teleport hook ran" value={yesNo(route.hookRan)} path="last.route.hookRan" />
      )}
      <Row label="By the rules of" value={CLIENT_NAMES[client]} />
      <Steps steps={route.steps} />
    </Group>
  );
}
