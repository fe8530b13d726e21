// BSP trees have no length prefix, so each is walked to its end, although little of it is kept.
import type { Plane } from "@dreamscope/core";
import type { RecordReader, Sphere } from "./reader";

type TreeKind = "cell" | "physics" | "drawing";

interface Tree {
  /** From the root along the positive children. */
  readonly planes: Plane[];
  /** The root's bounding sphere. */
  readonly sphere?: Sphere;
}

const LEAF = 0x4c454146;
const PORTAL = 0x504f5254;
/** Any other tag is an inner node with no children. */
const CHILDREN = new Map([
  [0x42506e6e, { positive: true, negative: false }], // BPnn
  [0x4250496e, { positive: true, negative: false }], // BPIn
  [0x4270494e, { positive: false, negative: true }], // BpIN
  [0x42706e4e, { positive: false, negative: true }], // BpnN
  [0x4250494e, { positive: true, negative: true }], // BPIN
  [0x42506e4e, { positive: true, negative: true }], // BPnN
  [PORTAL, { positive: true, negative: true }],
]);
/** Well within the call stack. */
const MOST_DEPTH = 2000;

function readLeaf(reader: RecordReader, kind: TreeKind): Sphere | undefined {
  reader.skip(4);
  if (kind !== "physics") return undefined;
  reader.skip(4);
  const sphere = reader.sphere();
  reader.skipItems(reader.u32(), "polygons in a leaf", 2);
  return sphere;
}

function readNode(reader: RecordReader, kind: TreeKind, depth: number, planes?: Plane[]): Sphere | undefined {
  if (depth > MOST_DEPTH) reader.fail(`its ${kind} tree is over ${MOST_DEPTH} nodes deep`);
  const tag = reader.u32();
  if (tag === LEAF) return readLeaf(reader, kind);
  if (tag === PORTAL && kind !== "drawing") reader.fail(`its ${kind} tree has a portal node`);
  const plane = reader.plane();
  planes?.push(plane);
  const children = CHILDREN.get(tag);
  if (children?.positive) readNode(reader, kind, depth + 1, planes);
  if (children?.negative) readNode(reader, kind, depth + 1);
  if (kind === "cell") return undefined;
  const sphere = reader.sphere();
  if (kind === "physics") return sphere;
  const [polygons, portals] = [reader.u32(), tag === PORTAL ? reader.u32() : 0];
  reader.skipItems(polygons, "polygons in a node", 2);
  reader.skipItems(portals, "portals in a node", 4);
  return sphere;
}

export function readTree(reader: RecordReader, kind: TreeKind): Tree {
  const planes: Plane[] = [];
  return { planes, sphere: readNode(reader, kind, 0, planes) };
}
