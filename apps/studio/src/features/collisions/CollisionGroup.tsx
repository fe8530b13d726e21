import { type Entity, type EventOf, formatId, type MeasureName, MoverFlag } from "@dreamscope/core";
import { explainBlock, slopeOf } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import { showPolygon } from "../../scene/layers/polygon-target";
import { formatMetres, formatNumber } from "../../ui/format";
import { Placing, place, useGeometry } from "../cells";
import { Fact, flagsText, Group, MeasureFact, Row, vecText, yesNo } from "../inspector";
import styles from "./collisions.module.css";
import { Section } from "./Section";
import { showBlock } from "./show-block";

const MOVES: readonly MeasureName[] = ["resolve.wanted", "resolve.achieved", "resolve.rise"];

function Block({ resolve }: { resolve: EventOf<"resolve"> }): ReactElement | undefined {
  const studio = useStudio();
  const placing = useFeatureState(Placing);
  const scene = useGeometry();
  const block = explainBlock(scene, resolve);
  if (!block) return undefined;
  const object = block.blocker ? undefined : scene.unplaced[0]?.object;
  const asCell = scene.cells.find(({ cell, source }) => source === "dump" && cell === resolve.to.cell)?.cell;
  return (
    <div className={styles.block}>
      <p>{block.summary}</p>
      <div className="row">
        <button type="button" className="button" onClick={() => showBlock(studio, resolve, block.blocker)}>
          Look at it
        </button>
        {block.blocker && (
          <button
            type="button"
            className="button"
            onClick={() => block.blocker && showPolygon(studio, block.blocker.surface)}
          >
            Its figures
          </button>
        )}
        {object !== undefined && asCell !== undefined && (
          <button
            type="button"
            className="button primary"
            onClick={() => place(studio, { object, asCell }).catch(studio.notices.reportError)}
          >
            Place {formatId(object)} as this cell
          </button>
        )}
        {object !== undefined && asCell === undefined && (
          <button type="button" className="button" onClick={() => placing.askForPlacement(object)}>
            Place {formatId(object)}…
          </button>
        )}
      </div>
    </div>
  );
}

function planeText({ resolve }: Entity): string | undefined {
  const plane = resolve?.contactPlane;
  return plane && `d ${formatNumber(plane.d, 4)}, ${formatNumber(slopeOf(plane), 1)}°`;
}

function spheresText({ resolve }: Entity): string | undefined {
  const { radius, height } = resolve ?? {};
  return radius === undefined
    ? undefined
    : `r ${formatMetres(radius)}${height ? `, ${formatMetres(height)} tall` : ""}`;
}

export function CollisionGroup({ entity: { resolve } }: { entity: Entity }): ReactElement | null {
  if (!resolve) return null;
  const { tick, run = 1 } = resolve;
  return (
    <Group title="Collision" origin={resolve}>
      <Section resolve={resolve} />
      <Block resolve={resolve} />
      {tick !== undefined && (
        <Row label="Tick" value={run > 1 ? `${tick} of run ${run}` : tick} path="last.resolve.tick" />
      )}
      {MOVES.map((name) => (
        <MeasureFact key={name} name={name} digits={3} />
      ))}
      <Fact
        optional
        label="Collision normal"
        path="last.resolve.collisionNormal"
        read={(e) => vecText(e.resolve?.collisionNormal, 3)}
      />
      <Fact
        optional
        label="Contact normal"
        path="last.resolve.contactPlane"
        read={(e) => vecText(e.resolve?.contactPlane?.normal, 3)}
      />
      <Fact optional label="Contact plane" read={planeText} />
      <Fact label="On the ground" read={(e) => yesNo(e.resolve?.onGround)} />
      <Fact label="Spheres" read={spheresText} />
      <Fact optional label="Mover flags" read={(e) => flagsText(e.resolve?.moverFlags, MoverFlag)} />
    </Group>
  );
}
