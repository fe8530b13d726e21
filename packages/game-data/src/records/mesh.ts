import type { Vec3 } from "@dreamscope/core";
import type { RecordReader } from "./reader";

/** Anticlockwise seen from the front. The files store no plane. */
export interface MeshPolygon {
  readonly id: number;
  /** 0 for one-sided. */
  readonly sides: number;
  readonly vertices: readonly Vec3[];
}

const NO_FRONT_TEXTURE = 4;
const NO_BACK_TEXTURE = 8;
const OWN_BACK_TEXTURE = 2;

export function readVertices(reader: RecordReader): Map<number, Vec3> {
  const type = reader.u32();
  if (type !== 1) reader.fail(`its vertices are of the unknown type ${type}`);
  return new Map(
    reader.items(reader.u32(), "vertices", 28, () => {
      const [id, textureCoordinates, position] = [reader.u16(), reader.u16(), reader.vector()];
      reader.skip(12 + 8 * textureCoordinates);
      return [id, position];
    }),
  );
}

export function readPolygons(
  reader: RecordReader,
  count: number,
  known: ReadonlyMap<number, Vec3>,
): MeshPolygon[] {
  return reader.items(count, "polygons", 12, () => {
    const [id, corners, mode, sides] = [reader.u16(), reader.u8(), reader.u8(), reader.u32()];
    reader.skip(4);
    const vertices = reader.items(corners, "vertices", 2, () => {
      const vertex = reader.u16();
      return known.get(vertex) ?? reader.fail(`polygon ${id} names vertex ${vertex}, which it lacks`);
    });
    if (!(mode & NO_FRONT_TEXTURE)) reader.skip(corners);
    if (sides === OWN_BACK_TEXTURE && !(mode & NO_BACK_TEXTURE)) reader.skip(corners);
    return { id, sides, vertices };
  });
}
