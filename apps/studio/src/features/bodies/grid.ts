import { CELL_SIZE, formatId, isIndoors, LANDBLOCK_SIZE, landblockOf, type Place } from "@dreamscope/core";
import { floorOf } from "../../scene/floor";
import type { Layer, LayerContext } from "../../scene/layers/layer";
import type { Pen, Stroke } from "../../scene/paint/pen";
import { isWorldKnownAt } from "../world";

/** How many squares the grid reaches to each side of the focus. */
const REACH = 12;

const STROKES: Record<number, Stroke> = {
  1: { colour: "line-strong", opacity: 0.3, width: 1 },
  4: { colour: "line-strong", opacity: 0.4, width: 1 },
  [CELL_SIZE]: { colour: "line-strong", opacity: 0.95, width: 1.2 },
  [LANDBLOCK_SIZE]: { colour: "muted", opacity: 0.6, width: 1.8 },
};

/** The grid fades in rings about the focus: how far out each ends, as a share of the reach, and its strength. */
const FADE = [
  [0.55, 1],
  [0.7, 0.7],
  [0.85, 0.42],
  [1, 0.16],
] as const;

/** Lines that lie on the `coarser` grid are left to it. */
function paintLines(pen: Pen, z: number, spacing: number, coarser: number): void {
  const { cell, x, y } = pen.focus;
  const { colour, width, opacity = 1 } = STROKES[spacing] as Stroke;
  const axes: [number, (across: number, along: number) => Place][] = [
    [x, (across, along) => ({ cell, x: across, y: y + along, z })],
    [y, (across, along) => ({ cell, x: x + along, y: across, z })],
  ];
  for (const [middle, placeAt] of axes) {
    for (let index = -REACH; index <= REACH; index++) {
      const across = (Math.round(middle / spacing) + index) * spacing;
      if (across % coarser === 0) continue;
      let inner = 0;
      for (const [share, strength] of FADE) {
        const outer = Math.sqrt((share * REACH * spacing) ** 2 - (across - middle) ** 2);
        if (!(outer > 0)) continue;
        const stroke = { colour, width, opacity: opacity * strength };
        pen.line(placeAt(across, -outer), placeAt(across, inner === 0 ? outer : -inner), stroke);
        if (inner > 0) pen.line(placeAt(across, inner), placeAt(across, outer), stroke);
        inner = outer;
      }
    }
  }
}

function paintOwnCell(pen: Pen, { cell, x, y }: Place, z: number): void {
  const corner = (east: number, north: number): Place => ({
    cell,
    x: (Math.floor(x / CELL_SIZE) + east) * CELL_SIZE,
    y: (Math.floor(y / CELL_SIZE) + north) * CELL_SIZE,
    z,
  });
  pen.polygon([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)], { colour: "accent", opacity: 0.045 });
  if (pen.distance < 150)
    pen.label(corner(0.5, 0), `cell ${formatId(cell)}`, { colour: "muted", priority: -1, below: true });
}

function paint(pen: Pen, context: LayerContext): void {
  if (context.entities.length === 0) return;
  // Among rooms or over terrain, a grid at the feet would pass for a floor.
  if (context.view.layers.world !== false && isWorldKnownAt(context.studio, pen.focus)) return;
  if (
    context.recording.geometry.some(
      (each) => each.type === "cell" && each.cell === context.subject?.place.cell,
    )
  )
    return;
  const z = floorOf(pen, context);
  if (pen.distance < 12) paintLines(pen, z, 1, 4);
  if (pen.distance < 70) paintLines(pen, z, 4, CELL_SIZE);
  if (pen.distance < 900) paintLines(pen, z, CELL_SIZE, LANDBLOCK_SIZE);
  paintLines(pen, z, LANDBLOCK_SIZE, Number.NaN);
  const place = context.subject?.place;
  if (!place?.cell) return;
  if (!isIndoors(place.cell)) paintOwnCell(pen, place, z);
  const middle = { cell: place.cell, x: LANDBLOCK_SIZE / 2, y: 0, z };
  pen.label(middle, `landblock ${formatId(landblockOf(place.cell), 4)}`, {
    colour: "muted",
    priority: -1,
    below: true,
  });
}

export const grid: Layer = {
  id: "grid",
  label: "Grid",
  applies: ({ directory }) => directory.entities.length > 0,
  paint,
  legend: [
    { label: "24 m cell; close up, 4 m and 1 m", colour: "line-strong", shape: "line" },
    { label: "192 m landblock", colour: "muted", shape: "line" },
  ],
};
