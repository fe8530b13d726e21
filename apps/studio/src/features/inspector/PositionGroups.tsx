import {
  CELL_SIZE,
  distanceBetween,
  type Entity,
  isIndoors,
  NO_CELL,
  type Place,
  serverEventOf,
  serverPlaceOf,
  type Vec3,
  vec,
  worldPoint,
} from "@dreamscope/core";
import { type Scene, transformPoint } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { FrameLink } from "../../bindings/FrameLink";
import { formatNumber } from "../../ui/format";
import { useGeometry } from "../cells";
import { Fact, MeasureFact } from "./Fact";
import { Group } from "./Group";
import { Row } from "./Row";
import { cellText, vecText, yesNo } from "./wording";

/** Outdoors, from the cell's south-west corner. An indoor cell's own frame comes from its dump or the game's data. */
function cellLocal(place: Place | undefined, { cells }: Scene): Vec3 | undefined {
  if (!place || place.cell === NO_CELL) return undefined;
  if (!isIndoors(place.cell)) return vec(place.x % CELL_SIZE, place.y % CELL_SIZE, place.z);
  const room = cells.find(({ cell }) => cell === place.cell);
  return room && transformPoint(room.inverse, place);
}

const inWorld = (place: Place | undefined): Vec3 | undefined =>
  place && place.cell !== NO_CELL ? worldPoint(place) : undefined;

const AXES = ["x", "y", "z"] as const;

export function BodyGroup({ entity }: { entity: Entity }): ReactElement | null {
  const geometry = useGeometry();
  if (!entity.body) {
    if (!entity.presence?.noBody) return null;
    return (
      <Group title="Body" origin={undefined}>
        <Row label="Place" value={undefined} />
        <Row label="Since" value={<FrameLink frame={entity.presence.frame} />} />
      </Group>
    );
  }
  return (
    <Group title="Body" origin={entity.body}>
      <Fact label="Cell" path="body.cell" read={(e) => cellText(e.body?.place.cell)} />
      {AXES.map((axis) => (
        <MeasureFact key={axis} name={`body.${axis}`} label={`${axis} in the landblock`} digits={3} />
      ))}
      <Fact label="In the cell" read={(e) => vecText(cellLocal(e.body?.place, geometry), 3)} />
      <Fact label="In the world" path="worldPosition" read={(e) => vecText(inWorld(e.body?.place))} />
      <MeasureFact name="body.heading" />
      <MeasureFact name="body.speed" />
      <Fact label="Velocity" path="last.body.velocity" optional read={(e) => vecText(e.body?.velocity)} />
      <Fact label="In contact" path="last.body.contact" read={(e) => yesNo(e.body?.contact)} />
      <Fact
        label="On a walkable"
        path="last.body.onWalkable"
        optional
        read={(e) => yesNo(e.body?.onWalkable)}
      />
      <Fact
        label="Last moved by"
        path="last.body.cause"
        read={({ body, step }) =>
          (step?.frame === body?.frame && body?.cause === "tick" && step?.driver) || body?.cause
        }
      />
      <MeasureFact name="distance" optional />
    </Group>
  );
}

export function ServerGroup({ entity }: { entity: Entity }): ReactElement | null {
  const origin = serverEventOf(entity);
  if (!origin) return null;
  return (
    <Group title="Server's position" origin={origin}>
      <Fact label="Cell" path="serverPosition.cell" read={(e) => cellText(serverPlaceOf(e)?.cell)} />
      {AXES.map((axis) => (
        <MeasureFact
          key={axis}
          name={`serverPosition.${axis}`}
          label={`${axis} in the landblock`}
          digits={3}
        />
      ))}
      <Fact label="Grounded" path="last.accepted.grounded" read={(e) => yesNo(e.accepted?.grounded)} />
      <Fact
        label="Velocity"
        path="last.accepted.velocity"
        optional
        read={(e) => vecText(e.accepted?.velocity)}
      />
      <MeasureFact name="drift" optional />
      {!entity.body && <MeasureFact name="distance" optional />}
    </Group>
  );
}

export function CommandGroup({ entity }: { entity: Entity }): ReactElement | null {
  const { command } = entity;
  if (!command) return null;
  const apart = ({ command: own, accepted }: Entity): string | undefined =>
    own && accepted && `${formatNumber(distanceBetween(own.place, accepted.place))} m`;
  return (
    <Group title="Told the server" origin={command}>
      <Fact label="Action" path="last.command.action" read={(e) => e.command?.action} />
      <Fact
        label="Keys down"
        path="last.command.keys"
        optional
        read={({ command }) => command?.keys && (command.keys.join(", ") || "none")}
      />
      <Fact label="At" path="last.command.place" read={(e) => vecText(e.command?.place)} />
      <Fact
        label="Velocity"
        path="last.command.velocity"
        optional
        read={(e) => vecText(e.command?.velocity)}
      />
      <Fact label="From the server's echo" optional read={apart} />
    </Group>
  );
}
