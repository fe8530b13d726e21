import { type Guid, messageOf } from "@dreamscope/core";
import { type MouseEvent, type ReactElement, useMemo } from "react";
import { BehaviorSubject } from "rxjs";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import { useMoment, useStudio, useView } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import type { Mark } from "../timeline";
import { useWorldValue } from "../world";
import { type DrawnLeg, drawLegs, HEIGHT, layOut, type Pixel, pointAt, type Tile, WIDTH } from "./layout";
import styles from "./map.module.css";
import { areasOf, type Leg } from "./path";
import { nameOfPlace } from "./places";

/** A click this near to a finding, in pixels, is on it. */
const FINDING_REACH = 5;
const NAMED_WIDTH = 70;

const apart = (a: Pixel, b: Pixel): number => Math.hypot(a.x - b.x, a.y - b.y);

function nearest<Point extends Pixel>(points: readonly Point[], to: Pixel): Point | undefined {
  return points.reduce<Point | undefined>(
    (best, each) => (best && apart(best, to) <= apart(each, to) ? best : each),
    undefined,
  );
}

/** The first finding at each pixel, where the path was at its frame. */
function useFindings(legs: readonly DrawnLeg[]): (Pixel & { mark: Mark })[] {
  const row = useStudio()
    .contributions.all("timelineMarks")
    .find(({ label }) => label === "Findings");
  const marks = useValue(useMemo(() => row?.marks$ ?? new BehaviorSubject<readonly Mark[]>([]), [row]));
  return useMemo(() => {
    const byPixel = new Map<string, Pixel & { mark: Mark }>();
    for (const mark of marks.filter(({ tone }) => tone === "bad").sort((a, b) => b.frame - a.frame)) {
      const point = pointAt(legs, mark.frame) ?? legs[0]?.points[0];
      if (point) byPixel.set(`${Math.round(point.x / 2)} ${Math.round(point.y / 2)}`, { ...point, mark });
    }
    return [...byPixel.values()];
  }, [marks, legs]);
}

function TileFrame({ area, x, y, width, height, metresAcross }: Tile): ReactElement {
  const place = area.legs[0]?.points[0]?.place;
  const name = useWorldValue((studio) => place && nameOfPlace(studio, place));
  return (
    <g>
      <title>{`${name}, ${formatCount(Math.round(metresAcross))} m across`}</title>
      <rect
        className={styles.tile}
        data-indoors={area.indoorsOf !== undefined}
        x={x + 1}
        y={y + 1}
        width={width - 2}
        height={height - 2}
        rx={3}
      />
      {width >= NAMED_WIDTH && (
        <text x={x + 5} y={y + 11}>
          {name}
        </text>
      )}
    </g>
  );
}

function Playhead({ legs }: { legs: readonly DrawnLeg[] }): ReactElement | null {
  const point = useMoment(({ frame }) => pointAt(legs, frame));
  return point ? <circle className={styles.playhead} cx={point.x} cy={point.y} r={3.5} /> : null;
}

function Drawing({ path, whose }: { path: readonly Leg[]; whose: string }): ReactElement {
  const studio = useStudio();
  const tiles = useMemo(() => layOut(areasOf(path)), [path]);
  const legs = useMemo(() => drawLegs(path, tiles), [path, tiles]);
  const findings = useFindings(legs);
  const lines = useMemo(
    () =>
      legs
        .map(({ points }) => `M${points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L")}l0,0`)
        .join(""),
    [legs],
  );
  const teleports = legs.flatMap(({ teleported, points: [to] }, index) => {
    const from = legs[index - 1]?.points.at(-1);
    return teleported && from && to ? { from, to } : [];
  });

  function seek({ clientX, clientY, currentTarget }: MouseEvent<SVGSVGElement>): void {
    const box = currentTarget.getBoundingClientRect();
    const at = { x: ((clientX - box.x) * WIDTH) / box.width, y: ((clientY - box.y) * HEIGHT) / box.height };
    const finding = nearest(findings, at);
    const point = nearest(
      legs.flatMap(({ points }) => points),
      at,
    );
    if (finding?.mark.run && apart(finding, at) <= FINDING_REACH) finding.mark.run();
    else if (point) studio.player.goTo(point.frame);
  }

  const summary = [plural(tiles.length, "area"), plural(teleports.length, "teleport")].join(", ");
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the timeline reaches the same frames from the keyboard
    <svg
      className={styles.map}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`The path of ${whose}: ${summary}`}
      onClick={seek}
    >
      {tiles.map((tile) => (
        <TileFrame key={`${tile.x} ${tile.y}`} {...tile} />
      ))}
      <path className={styles.path} d={lines} />
      {teleports.map(({ from, to }) => (
        <g key={`${to.frame} ${to.x}`} className={styles.teleport}>
          <title>{`Teleport at frame ${formatCount(to.frame)}`}</title>
          <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
          <circle cx={to.x} cy={to.y} r={2.5} />
        </g>
      ))}
      {findings.map(({ x, y, mark }) => (
        <path key={`${x} ${y}`} className={styles.finding} d={`M${x},${y - 4}l4,4l-4,4l-4,-4z`}>
          <title>{mark.text}</title>
        </path>
      ))}
      <Playhead legs={legs} />
    </svg>
  );
}

function PathOf({ guid }: { guid: Guid | null }): ReactElement {
  const studio = useStudio();
  const selected = useView((view) => view.entity);
  const isImporting = useValue(studio.recordings.loading$) !== null;
  const { data, error } = usePacedAsk("sessionPath", isImporting ? null : [guid]);
  if (!data) return <p className={styles.empty}>{error ? messageOf(error) : "Reading the path…"}</p>;
  const whose = guid === null ? "the player" : studio.nameFor(guid);
  if (data.length > 0)
    return (
      <>
        <Drawing path={data} whose={whose} />
        {guid !== null && <p className={styles.whose}>The player has no path, so this is the selection's.</p>}
      </>
    );
  if (guid === null && selected !== undefined) return <PathOf guid={selected} />;
  return <p className={styles.empty}>No place of {whose} is recorded.</p>;
}

export default function SessionMap(): ReactElement {
  return <PathOf guid={null} />;
}
