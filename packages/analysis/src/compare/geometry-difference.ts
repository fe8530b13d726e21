import { formatId, type GeometryEvent, NO_CELL, toFrame } from "@dreamscope/core";
import { type Divergence, describe } from "./difference";
import type { Pairing } from "./pairing";
import { COUNT, LENGTH, listOf, PLACE, type Quantity } from "./quantities";

const nameOf = (event: GeometryEvent): string =>
  `${event.type} ${formatId(event.type === "cell" ? event.cell : event.object)}`;

function* partsOf(
  event: GeometryEvent,
): Iterable<[path: string, quantity: Quantity<unknown>, value: unknown]> {
  if (event.type !== "object") yield ["transform", listOf(LENGTH), event.transform];
  if (event.type === "placement") return;
  yield ["polygons.length", COUNT, event.polygons.length];
  for (const [index, { vertices }] of event.polygons.entries()) {
    yield [
      `polygons.${index}.vertices`,
      listOf(PLACE),
      vertices.map((vertex) => ({ cell: NO_CELL, ...vertex })),
    ];
  }
}

/** The first difference in a cell or object that both runs have. Geometry holds from the first frame. */
export async function geometryDifference({ a, b, tolerance }: Pairing): Promise<Divergence | undefined> {
  const byName = async ({ recording }: Pairing["a"]) =>
    new Map((await recording.geometry()).map((event) => [nameOf(event), event]));
  const inB = await byName(b);
  for (const [name, event] of await byName(a)) {
    const ofB = inB.get(name);
    if (!ofB) continue;
    const others = [...partsOf(ofB)];
    for (const [index, [part, quantity, value]] of [...partsOf(event)].entries()) {
      const other = others[index]?.[2];
      if (quantity.agree(value, other, tolerance)) continue;
      const facet = { path: `${name.replace(" ", ".")}.${part}`, label: `The ${part} of ${name}`, quantity };
      const frames = { frame: toFrame(a.overlap.from), frameB: toFrame(b.overlap.from) };
      return { ...frames, guid: null, ...describe(facet, value, other) };
    }
  }
  return undefined;
}
