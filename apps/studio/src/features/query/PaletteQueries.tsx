import { READY_QUERIES } from "@dreamscope/sql/ready-queries";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { PaletteGroup, PaletteItem, type PaletteSourceProps } from "../palette";
import { showAndRun } from "./query-runner";

export default function PaletteQueries({ query }: PaletteSourceProps): ReactElement {
  const studio = useStudio();
  const words = query.toLowerCase().split(/\s+/);
  const found = READY_QUERIES.filter(
    ({ title }) => query !== "" && words.every((word) => `sql query ${title}`.toLowerCase().includes(word)),
  );
  return (
    <PaletteGroup title="Queries">
      {found.map(({ title, sql }) => (
        <PaletteItem key={title} id={`query ${title}`} label={title} run={() => showAndRun(studio, sql)} />
      ))}
    </PaletteGroup>
  );
}
