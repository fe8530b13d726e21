import {
  distanceBetween,
  type Entity,
  formatId,
  kindOf,
  PhysicsState,
  physicsStateOf,
} from "@dreamscope/core";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { Fact } from "./Fact";
import { Group } from "./Group";
import { Row } from "./Row";
import { cellText, flagsText, vecText, yesNo } from "./wording";

/** A shadow's place is as old as its event. Once the body has moved, it must not read as where the shadow is now. */
function Shadow({ entity: { presence, body } }: { entity: Entity }): ReactElement | null {
  if (!presence || presence.noBody) return null;
  const { shadow, frame, provenance } = presence;
  const isLater = body && (body.frame > frame || (body.frame === frame && body.cause === "tick"));
  const isOld = shadow && isLater && distanceBetween(shadow, body.place) > 0;
  // The model keeps the shadow on the body, and says where that is only at a packet.
  if (provenance === "modelled" && body && (!shadow || isOld))
    return <Row label="Collision shadow" value="with the body" />;
  if (!shadow) return null;
  const path = "last.presence.shadow";
  if (!isOld) return <Fact label="Collision shadow" path={path} read={(e) => vecText(e.presence?.shadow)} />;
  return (
    <>
      <Row label="Collision shadow now" value={undefined} />
      <Row
        label={`Shadow at frame ${formatCount(frame)}`}
        value={vecText(shadow)}
        path={path}
        emphasis="faint"
      />
    </>
  );
}

export function PresenceGroup({ entity }: { entity: Entity }): ReactElement | null {
  if (!entity.presence) return null;
  return (
    <Group title="Presence" origin={entity.presence}>
      <Fact label="Drawn" path="last.presence.drawn" read={(e) => yesNo(e.presence?.drawn)} />
      <Fact label="Solid" path="last.presence.solid" read={(e) => yesNo(e.presence?.solid)} />
      <Fact
        label="Drawn in cell"
        path="last.presence.presentedCell"
        optional
        read={(e) => cellText(e.presence?.presentedCell)}
      />
      <Shadow entity={entity} />
    </Group>
  );
}

const idText = (id: number | undefined): string | undefined => (id === undefined ? undefined : formatId(id));

export function ObjectGroup({ entity }: { entity: Entity }): ReactElement {
  const studio = useStudio();
  return (
    <Group title="Entity" origin={entity.delta ?? entity.identity}>
      <Fact label="Kind" path="last.identity.kind" read={kindOf} />
      <Fact
        label="Last delta"
        path="last.delta.edge"
        optional
        read={({ delta }) => delta && `${delta.edge} ${delta.generation}:${delta.sequence}`}
      />
      <Fact label="Local id" path="last.delta.localId" optional read={(e) => e.delta?.localId.toString()} />
      <Fact
        label="Parent"
        path="last.delta.parent"
        optional
        read={({ delta }) => (delta?.parent ? studio.nameFor(delta.parent) : undefined)}
      />
      <Fact
        label="Class"
        path="last.identity.classId"
        optional
        read={(e) => e.identity?.classId?.toString()}
      />
      <Fact
        label="Physics state"
        path={entity.physics ? "last.physics.state" : "last.delta.physicsState"}
        read={(e) => idText(physicsStateOf(e))}
      />
      <Fact label="Flags" optional read={(e) => flagsText(physicsStateOf(e), PhysicsState)} />
    </Group>
  );
}
