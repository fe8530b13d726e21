import { formatId } from "@dreamscope/core";
import { type ReactElement, useMemo } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useRecording, useStudio } from "../../bindings/use-studio";
import { MOST_SHOWN, PaletteGroup, PaletteItem, type PaletteSourceProps, useSearching } from "../palette";

/** What the object table ever held. Those that are entities of a known kind are found as entities. */
export function PaletteItems({ query }: PaletteSourceProps): ReactElement {
  const studio = useStudio();
  const { directory } = useRecording();
  const { data, isLoading } = useAsk("itemNames", query !== "" && directory.types.inventory ? [] : null);
  useSearching(isLoading);
  const items = useMemo(() => {
    const entities = new Set(directory.entities.flatMap(({ guid, kind }) => (kind ? guid : [])));
    return data?.filter(({ guid }) => !entities.has(guid)) ?? [];
  }, [data, directory]);
  const words = query
    .toLowerCase()
    .replaceAll(/\b(name|guid)[:=]|"/g, "")
    .split(/\s+/);
  const found = items.filter(({ guid, name = "" }) => {
    const text = `${name} ${formatId(guid)}`.toLowerCase();
    return query !== "" && words.every((word) => text.includes(word));
  });
  return (
    <PaletteGroup title="Items">
      {found.slice(0, MOST_SHOWN).map(({ guid, name }) => (
        <PaletteItem
          key={guid}
          id={`item ${guid}`}
          label={name ?? "Unnamed"}
          run={() => studio.view.change({ item: guid })}
        >
          <span className="mono muted">{formatId(guid)}</span>
        </PaletteItem>
      ))}
    </PaletteGroup>
  );
}
