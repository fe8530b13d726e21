// Small files in each of acdream's formats, made up here.
import type { Draft, Polygon, Vec3 } from "@dreamscope/core";
import { houseGeometry } from "@dreamscope/fixtures/testing/house";

const vector = ({ x, y, z }: Vec3) => ({ X: x, Y: y, Z: z });
const polygon = ({ id, plane, vertices }: Polygon) => ({
  Id: id,
  NumPoints: vertices.length,
  SidesType: 0,
  Plane: { Normal: vector(plane.normal), D: plane.d },
  Vertices: vertices.map(vector),
});
const matrix = (values: readonly number[]) =>
  Object.fromEntries(values.map((value, i) => [`M${(i >> 2) + 1}${(i & 3) + 1}`, value]));

export const stairwell = houseGeometry()[1] as Draft<"cell">;
export const ramp = houseGeometry()[3] as Draft<"object">;

export const cellDumpText = (cell = stairwell): string =>
  JSON.stringify(
    {
      CellId: cell.cell,
      WorldTransform: matrix(cell.transform),
      InverseWorldTransform: matrix(cell.inverse),
      ResolvedPolygons: cell.polygons.map(polygon),
      PortalPolygons: cell.visiblePolygons.map(polygon),
      Portals: cell.portals.map(({ to, polygon, flags }) => ({
        OtherCellId: to ? to & 0xffff : 0xffff,
        PolygonId: polygon,
        Flags: flags,
      })),
      VisibleCellIds: cell.visibleCells,
    },
    null,
    2,
  );

export const objectDumpText = ({ object, centre, radius, polygons } = ramp): string =>
  JSON.stringify(
    {
      GfxObjId: object,
      BoundingSphereOrigin: vector(centre),
      BoundingSphereRadius: radius,
      ResolvedPolygons: polygons.map(polygon),
    },
    null,
    2,
  );

export function resolveRecord(tick: number, timestampMs: number, blocked = false): string {
  const [from, target] = [
    { x: 1.5, y: 2, z: -0.25 },
    { x: 1.5, y: 2.25, z: -0.25 },
  ];
  const floor = { normal: { x: 0, y: 0, z: 1 }, d: 0.25 };
  const body = {
    position: target,
    orientation: { isIdentity: true, x: 0, y: 0, z: 0, w: 1 },
    velocity: { x: 0, y: 7.5, z: 0 },
    contactPlaneValid: true,
    contactPlane: floor,
    walkablePolygonValid: blocked,
    walkablePlane: floor,
    walkableVertices: blocked ? [from, target, { ...from, x: 0 }] : null,
    state: 1040,
    transientState: 131,
  };
  return JSON.stringify({
    tick,
    timestampMs,
    input: {
      currentPos: from,
      targetPos: target,
      cellId: 0x7f7f0102,
      sphereRadius: 0.5,
      sphereHeight: 1.25,
      isOnGround: true,
      moverFlags: 768,
      movingEntityId: 1_000_000,
    },
    bodyBefore: body,
    result: {
      position: blocked ? from : target,
      cellId: 0x7f7f0102,
      isOnGround: true,
      collisionNormalValid: blocked,
      collisionNormal: { x: 0, y: 0, z: -1 },
    },
    bodyAfter: body,
  });
}

export const asFile = (...lines: string[]): string => `${lines.join("\n")}\n`;

export const RESOLVE_CAPTURE = asFile(
  resolveRecord(0, 500),
  resolveRecord(7, 750, true),
  resolveRecord(8, 800),
);

export const stepWalk = (site: string, y: string, details = ""): string =>
  `[step-walk] site=${site} step=- state=n/a cur=(1.0000,${y},-0.5000) check=(1.0000,2.2500,-0.5000) delta=(0.0000,0.2500,0.0000) cell=0x7F7F0102->0x7F7F0101 req=(0.0000,0.2500,0.0000) adj=(0.0000,0.0000,0.0000) winterp=1.0000 stepUp=False stepDown=True insert=Transition oi=0x303 contact=True onWalkable=True cp=cell=0x7F7F0102,water=False,n=(0.0000,0.0000,1.0000),d=0.5000,z0=-0.5000 lkcp=n/a hit=n/a slide=n/a walkPoly=True lastWalkPoly=True ${details}`.trimEnd();

export const LINES = {
  resolve:
    "[resolve] ent=0x000F4240 in=(1.000,2.000,-0.500) cell=0x7F7F0102 tgt=(1.000,2.250,-0.500) out=(1.000,2.125,-0.500) cell=0x7F7F0101 ok=True groundedIn=True cp=valid hit=yes n=(0.00,-1.00,0.00) env walkable=True",
  transit: "[cell-transit] 0x7F7F0102 -> 0x7F7F0101 pos=(1.000,4.000,-0.125) reason=resolver",
  nearest:
    "[walkable-nearest] site=other-cell cell=0x7F7F0100 poly=0x000A center=(0.5000,-0.5000,0.7500) r=0.5000 dist=0.7500 abs=0.7500 gap=0.2500 insideEdges=True overlapsSphere=False n=(0.0000,0.0000,1.0000) d=-0.0000 allowance=0.6642 stepSearch=0.7500",
  polygon:
    "[poly-dump] cell=0x7F7F0102 polyId=0x000B numPts=3 sides=Clockwise n=(0.000000,0.000000,1.000000) d=-0.000000 verts=[(0.000000,0.000000,0.000000),(2.500000,0.000000,0.000000),(0.000000,-2.000000,0.000000)]",
  contact:
    "[cp-write] ContactPlane: n=(0.000,0.000,0.000) D=0.000 -> n=(0.000,0.000,1.000) D=-20.500 caller=Transition.Validate:12",
  packet:
    "[remote-slide-up] guid=0x5000000A t=9000 wireGrounded=True wireVel=null disp=Interpolate playerDist=12.50 bodyToTarget=0.250 snapThreshold=4.000 willBeDrTicked=True firstUpAtEntry=False airborne=False contact=True onWalkable=True gravity=True bodyVel=(0.000,1.000,0.000) cpValid=True cpNz=1.0000 floorZ=0.6642 steep=False wirePos=(1.000,2.250,0.000) bodyPos=(1.000,2.000,0.000) queueDepth=0 failCount=0",
  enqueue:
    "[remote-slide-enq] guid=0x5000000A t=9000 bodyToTarget=0.250 target=(1.000,2.250,0.000) queueDepth=1 failCount=0",
  tick: "[remote-slide-tick] guid=0x5000000A t=9200 airborne=False contact=True onWalkable=True vel=(0.000,1.000,0.000) pre=(1.000,2.000,0.000) post=(1.000,2.250,0.000) out=(1.000,2.125,0.000) moved=0.125",
  teleport: "[remote-teleport] guid=0x5000000A cause=cellless hookRan=True placement=Committed",
  unknown: "[streaming] pending=3 centre=(1.50,-2.25,94.00) ratio=NaN",
};

export const PROBE_LOG = asFile(
  stepWalk("find-start", "2.0000", "dist=0.2500 radius=0.5000"),
  ...Object.values(LINES),
);

export const DEBUGGER_LOG = asFile(
  "[BPA] find_walkable hit#1 cell=0x7F7F0100 cx=0x3F800000 cy=0xC0000000 cz=0x3EF5C28F r=0x3EF5C28F",
  "[BPD] check_other_cells hit#1 this=0x0A1B2C3D",
  "[BPE] set_contact_plane hit#1 nx=0.0 ny=0.0 nz=1.0 d=-20.25",
  "[fcl] seed=0x7F7F0102 px=1.5000 py=-4.0000 pz=0.0050 picked=0x7F7F0101",
);
