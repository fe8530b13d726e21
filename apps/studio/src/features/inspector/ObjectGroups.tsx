import { type Entity, formatId, kindOf, PhysicsState, physicsStateOf } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { Fact } from "./Fact";
import { Group } from "./Group";
import { cellText, flagsText, vecText, yesNo } from "./wording";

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
      <Fact
        label="Collision shadow"
        path="last.presence.shadow"
        optional
        read={(e) => vecText(e.presence?.shadow)}
      />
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
