// In a crowd most of these figures change at every step. They are written straight into the page, so that a step
// renders no row.

import type { Entity, Guid, World } from "@dreamscope/core";
import { memo, type ReactElement, useLayoutEffect, useRef } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { formatFrames } from "../../ui/format";
import styles from "./entities.module.css";
import { distanceOf, lastPacketFrame } from "./entity-rows";

interface Figure {
  readonly text: string;
  readonly title: string;
}

const distanceText = (metres: number): string =>
  metres < 1000 ? `${Math.round(metres)} m` : `${(metres / 1000).toFixed(metres < 9950 ? 1 : 0)} km`;

function distanceFigure(entity: Entity, world: World): Figure {
  const { metres = Number.NaN, atPacket } = distanceOf(entity, world);
  if (!Number.isFinite(metres)) return { text: "–", title: "Its distance is unknown" };
  return atPacket
    ? { text: `~${distanceText(metres)}`, title: "From the player, at its last packet" }
    : { text: distanceText(metres), title: "From the player" };
}

function ageFigure(entity: Entity, frame: number, frameRate: number | null): Figure {
  const last = lastPacketFrame(entity);
  return last === undefined
    ? { text: "–", title: "No packet so far" }
    : { text: formatFrames(frame - last, frameRate), title: "Since its last packet" };
}

function writerFor(cell: HTMLElement): (figure: Figure) => void {
  const node = new Text();
  let shown: Figure | undefined;
  cell.replaceChildren(node);
  return (figure) => {
    if (figure.text !== shown?.text) node.data = figure.text;
    if (figure.title !== shown?.title) cell.title = figure.title;
    shown = figure;
  };
}

/** A row's distance from the player, and the age of its last packet. */
export const EntityFigures = memo(function EntityFigures({ guid }: { guid: Guid }): ReactElement {
  const { moment$ } = useStudio();
  const { frameRate } = useRecording().manifest;
  const distance = useRef<HTMLSpanElement>(null);
  const age = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!distance.current || !age.current) return;
    const [writeDistance, writeAge] = [writerFor(distance.current), writerFor(age.current)];
    const following = moment$.subscribe(({ world, frame }) => {
      const entity = world.entities.get(guid) ?? { guid };
      writeDistance(distanceFigure(entity, world));
      writeAge(ageFigure(entity, frame, frameRate));
    });
    return () => following.unsubscribe();
  }, [moment$, guid, frameRate]);
  return (
    <>
      <span ref={distance} className={styles.number} />
      <span ref={age} className={styles.number} />
    </>
  );
});
