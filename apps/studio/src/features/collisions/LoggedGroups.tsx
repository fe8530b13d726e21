import { type Entity, formatId, formatPolygonId, playerGuidOf } from "@dreamscope/core";
import { classOf, flawOf } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { useMoment } from "../../bindings/use-studio";
import { formatNumber, formatVec } from "../../ui/format";
import { cellText, Group, Row, SubjectContext } from "../inspector";

const WORLD = { kind: "world" } as const;

/** Lines that name no body: they are shown with the player or, where there is none, with any mover. */
export function LoggedGroups({ entity }: { entity: Entity }): ReactElement | null {
  const newest = useMoment(({ world }) =>
    (playerGuidOf(world) ?? entity.guid) === entity.guid ? world.newest : undefined,
  );
  if (!newest) return null;
  const { contact, transit, polygon } = newest;
  return (
    <SubjectContext value={WORLD}>
      {contact && (
        <Group title="Contact-plane write" origin={contact}>
          <Row label="Normal" value={formatVec(contact.plane.normal, 4)} path="last.contact.plane.normal" />
          <Row label="d" value={formatNumber(contact.plane.d, 4)} path="last.contact.plane.d" />
          {contact.caller && <Row label="Written by" value={contact.caller} />}
        </Group>
      )}
      {transit && (
        <Group title="Cell transit" origin={transit}>
          <Row label="From" value={cellText(transit.from)} path="last.transit.from" />
          <Row label="To" value={cellText(transit.to.cell)} path="last.transit.to.cell" />
          {transit.reason && <Row label="Reason" value={transit.reason} />}
        </Group>
      )}
      {polygon && (
        <Group title="Logged polygon" origin={polygon}>
          <Row
            label={formatPolygonId(polygon.polygon.id)}
            value={flawOf(polygon.polygon) ?? classOf(polygon.polygon.plane)}
          />
          <Row label="Logged under" value={polygon.cell ? formatId(polygon.cell) : undefined} />
          <Row
            label="Local normal"
            value={formatVec(polygon.polygon.plane.normal, 4)}
            path="last.polygon.polygon.plane.normal"
          />
          <Row
            label="Local d"
            value={formatNumber(polygon.polygon.plane.d, 4)}
            path="last.polygon.polygon.plane.d"
          />
        </Group>
      )}
    </SubjectContext>
  );
}
