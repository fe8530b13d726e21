import type { Portal, Scene, Solid, Surface } from "@dreamscope/geometry";

export type CellRow = { readonly key: string } & (
  | { readonly kind: "heading"; readonly title: string; readonly count: number }
  | { readonly kind: "solid"; readonly solid: Solid; readonly open: boolean }
  | { readonly kind: "portal"; readonly portal: Portal; readonly neighbour: Solid | undefined }
  | { readonly kind: "placement"; readonly solid: Solid }
  | { readonly kind: "flawed"; readonly id: number; readonly flaw: string }
  | { readonly kind: "polygon"; readonly surface: Surface }
  | { readonly kind: "unplaced"; readonly object: number }
);

function solidRows(scene: Scene, solid: Solid, open: boolean): CellRow[] {
  const key = String(solid.id);
  const always: CellRow[] = [
    { kind: "solid", key, solid, open },
    ...(solid.kind === "object" ? [{ kind: "placement", key: `${key}/placement`, solid } as const] : []),
    ...solid.portals.map((portal, index): CellRow => {
      const neighbour = scene.cells.find(({ cell }) => cell === portal.to);
      return { kind: "portal", key: `${key}/portal/${index}`, portal, neighbour };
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
export function cellRows(scene: Scene, opened: ReadonlySet<number>): CellRow[] {
  const rowsOf = (solids: readonly Solid[]): CellRow[] =>
    solids.flatMap((solid) => solidRows(scene, solid, opened.has(solid.id)));
  const unplaced = scene.unplaced.map(
    ({ object }): CellRow => ({ kind: "unplaced", key: String(object), object }),
  );
  return [
    ...section("Objects with no place", unplaced.length, unplaced),
    ...section("Cells", scene.cells.length, rowsOf(scene.cells)),
    ...section("Objects", scene.objects.length, rowsOf(scene.objects)),
  ];
}
