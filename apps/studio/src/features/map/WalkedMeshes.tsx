import { add, type CellId, formatId, landblockOf, NO_CELL, type Vec3, vec } from "@dreamscope/core";
import { centroidOf, type WalkedCell } from "@dreamscope/geometry";
import { type ReactElement, useMemo } from "react";
import { BufferGeometry, DoubleSide, Vector3 } from "three";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import { useMoment, useStudio, useView } from "../../bindings/use-studio";
import { subjectPlaceOf } from "../../scene/layers/subject";
import { AtLandblock } from "../../scene/meshes/AtLandblock";
import { useEachPicture } from "../../scene/meshes/picture";
import { useDisposable, useTokenColours } from "../../scene/meshes/resources";
import { plural } from "../../ui/format";
import { useValue } from "../../ui/use-value";

/** A footprint is drawn as a square of about a body's width. */
const HALF = 0.4;
const SQUARE = [vec(-HALF, -HALF, 0), vec(HALF, -HALF, 0), vec(HALF, HALF, 0), vec(-HALF, HALF, 0)];
const SEE_THROUGH = { transparent: true, depthWrite: false, fog: false };

const fanOf = ([first, ...rest]: readonly Vec3[]): Vec3[] =>
  rest.slice(1).flatMap((corner, index) => [first, rest[index], corner] as Vec3[]);

const geometryOf = (points: readonly Vec3[]): BufferGeometry =>
  new BufferGeometry().setFromPoints(points.map((point) => new Vector3().copy(point)));

const fillOf = ({ outline, footprints }: WalkedCell): Vec3[] => [
  ...fanOf(outline),
  ...footprints.flatMap((point) => fanOf(SQUARE.map((corner) => add(point, corner)))),
];

const outlineOf = ({ outline }: WalkedCell): Vec3[] =>
  outline.flatMap((corner, index) => [outline.at(index - 1) ?? corner, corner]);

function linksOf(cells: readonly WalkedCell[]): Vec3[] {
  const middles = new Map(cells.map(({ cell, footprints }) => [cell, centroidOf(footprints)]));
  return cells.flatMap(({ cell, neighbours }) =>
    neighbours
      .filter((other) => other > cell && middles.has(other))
      .flatMap((other) => [middles.get(cell), middles.get(other)] as Vec3[]),
  );
}

function Floors({ cells, token }: { cells: readonly WalkedCell[]; token: string }): ReactElement {
  const colour = useTokenColours()(token);
  const fill = useDisposable(() => geometryOf(cells.flatMap(fillOf)), [cells]);
  const outlines = useDisposable(() => geometryOf(cells.flatMap(outlineOf)), [cells]);
  return (
    <>
      <mesh geometry={fill}>
        <meshBasicMaterial {...SEE_THROUGH} color={colour} opacity={0.18} side={DoubleSide} forceSinglePass />
      </mesh>
      <lineSegments geometry={outlines}>
        <lineBasicMaterial {...SEE_THROUGH} color={colour} opacity={0.6} />
      </lineSegments>
    </>
  );
}

function Landblock({ all, cell }: { all: readonly WalkedCell[]; cell: CellId }): ReactElement {
  const landblock = landblockOf(cell);
  const cells = useMemo(() => all.filter((each) => landblockOf(each.cell) === landblock), [all, landblock]);
  const own = useMemo(() => cells.filter((each) => each.cell === cell), [cells, cell]);
  const links = useDisposable(() => geometryOf(linksOf(cells)), [cells]);
  const colourOf = useTokenColours();
  const middles = useMemo(
    () => cells.map((each) => ({ ...centroidOf(each.footprints), cell: each.cell })),
    [cells],
  );

  useEachPicture(({ pen }) => {
    middles.forEach((middle, index) => {
      const title = `cell ${formatId(middle.cell)}`;
      if (middle.cell === cell)
        pen.label(middle, `${title}, as walked`, { colour: "muted", priority: 5, below: true, gap: 8 });
      const stoodOn = plural(cells[index]?.footprints.length ?? 0, "square metre");
      pen.target(middle, { describe: () => [title, `${stoodOn} stood on`, "Its walls are unknown"] });
    });
  });

  return (
    <AtLandblock cell={cell}>
      <Floors cells={cells} token="polygon-walkable" />
      <Floors cells={own} token="accent" />
      <lineSegments geometry={links}>
        <lineBasicMaterial {...SEE_THROUGH} color={colourOf("polygon-portal")} opacity={0.45} />
      </lineSegments>
    </AtLandblock>
  );
}

/** What the recording itself knows of the subject's dungeon or building. */
export default function WalkedMeshes(): ReactElement | null {
  const selected = useView((view) => view.entity);
  const cell = useMoment(({ world }) => subjectPlaceOf(world, selected)?.cell ?? NO_CELL);
  const isImporting = useValue(useStudio().recordings.loading$) !== null;
  const { data } = usePacedAsk("walkedCells", isImporting ? null : []);
  return data ? <Landblock all={data} cell={cell} /> : null;
}
