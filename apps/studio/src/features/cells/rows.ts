import type { Portal, Scene, Solid, Surface } from "@dreamscope/geometry";
import { solidKeyOf } from "../world";

export type CellRow = { readonly key: string } & (
  | { readonly kind: "heading"; readonly title: string; readonly count: number }
  | { readonly kind: "solid"; readonly solid: Solid; readonly open: boolean }
  | { readonly kind: "portal"; readonly portal: Portal; readonly lacksDump: boolean }
  | { readonly kind: "placement"; readonly solid: Solid }
  | { readonly kind: "flawed"; readonly id: number; readonly flaw: string }
  | { readonly kind: "polygon"; readonly surface: Surface }
  | { readonly kind: "unplaced"; readonly object: number }
);

function solidRows(scene: Scene, solid: Solid, open: boolean): CellRow[] {
  const key = solidKeyOf(solid);
  const always: CellRow[] = [
    { kind: "solid", key, solid, open },
    ...(solid.kind === "object" && solid.instance === undefined
      ? [{ kind: "placement", key: `${key}/placement`, solid } as const]
      : []),
    ...solid.portals.map((portal, index): CellRow => {
      const lacksDump = solid.source === "dump" && !scene.cells.some(({ cell }) => cell === portal.to);
      return { kind: "portal", key: `${key}/portal/${index}`, portal, lacksDump };
    }),
  ];
  if (!open) return always;
  return [
    ...always,
    ...solid.flawed.map(
      (each, index): CellRow => ({ kind: "flawed", key: `${key}/flawed/${index}`, ...each }),
    ),
    ...solid.surfaces.map((surface): CellRow => ({ kind: "polygon", key: surface.key, surface })),
  ];
}

const section = (title: string, count: number, rows: CellRow[]): CellRow[] =>
  count > 0 ? [{ kind: "heading", key: title, title, count }, ...rows] : [];

/** What needs the user comes first. A cell always shows its neighbours, and its polygons once it is opened. */
export function cellRows(scene: Scene, opened: ReadonlySet<string>): CellRow[] {
  const rowsOf = (solids: readonly Solid[]): CellRow[] =>
    solids.flatMap((solid) => solidRows(scene, solid, opened.has(solidKeyOf(solid))));
  const unplaced = scene.unplaced.map(
    ({ object }): CellRow => ({ kind: "unplaced", key: String(object), object }),
  );
  return [
    ...section("Objects with no place", unplaced.length, unplaced),
    ...section("Cells", scene.cells.length, rowsOf(scene.cells)),
    ...section("Objects", scene.objects.length, rowsOf(scene.objects)),
    ...section("Terrain", scene.terrain.length, rowsOf(scene.terrain)),
  ];
}
