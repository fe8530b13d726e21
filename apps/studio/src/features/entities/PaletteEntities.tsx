import { parseFilter } from "@dreamscope/analysis";
import { formatId } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { MOST_SHOWN, PaletteGroup, PaletteItem, type PaletteSourceProps } from "../palette";
import { goToEntity } from "./go-to-entity";

export function PaletteEntities({ query }: PaletteSourceProps): ReactElement {
  const studio = useStudio();
  const { entities } = useRecording().directory;
  const { world } = studio.moment$.value;
  const parsed = parseFilter(query);
  const found = entities.filter(({ guid, name, kind }) => {
    const identity = {
      type: "identity",
      frame: studio.moment$.value.frame,
      provenance: "recorded",
      guid,
      name,
      kind,
    } as const;
    return (
      query !== "" &&
      parsed.ok &&
      parsed.filter.matchesEntity(world.entities.get(guid) ?? { guid, identity }, world)
    );
  });
  return (
    <PaletteGroup title="Entities">
      {found.slice(0, MOST_SHOWN).map(({ guid, name }) => (
        <PaletteItem
          key={guid}
          id={`entity ${guid}`}
          label={name ?? "Unnamed"}
          run={() => goToEntity(studio, guid)}
        >
          <span className="mono muted">{formatId(guid)}</span>
        </PaletteItem>
      ))}
    </PaletteGroup>
  );
}
