import type { ReactElement } from "react";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { PaletteGroup, PaletteItem, type PaletteSourceProps, useSearching } from "../palette";
import { KINDS } from "./kinds";
import { goToEntry, hasStory, Story } from "./story";

/** Enough for every fight of a long evening, which the palette's usual few would cut short. */
const MOST_ENTRIES = 50;

export function PaletteStory({ query }: PaletteSourceProps): ReactElement {
  const studio = useStudio();
  const { entries, error } = useValue(useFeatureState(Story).state$);
  useSearching(hasStory(useRecording()) && !entries && !error);
  const words = query.toLowerCase().split(/\s+/);
  const isSearch = /\p{L}{2}/u.test(query);
  const found = (isSearch ? (entries ?? []) : []).filter(({ kind, text }) => {
    const searched = `story ${kind} ${KINDS[kind].names.join(" ")} ${text}`.toLowerCase();
    return words.every((word) => searched.includes(word));
  });
  return (
    <PaletteGroup
      title={found.length > MOST_ENTRIES ? `Story: the first ${MOST_ENTRIES} of ${found.length}` : "Story"}
    >
      {found.slice(0, MOST_ENTRIES).map((entry, index) => (
        <PaletteItem
          // biome-ignore lint/suspicious/noArrayIndexKey: two entries may agree in everything
          key={index}
          id={`story ${index} ${entry.frame}`}
          label={entry.text}
          run={() => goToEntry(studio, entry)}
        >
          <span className="mono muted">frame {formatCount(entry.frame)}</span>
        </PaletteItem>
      ))}
    </PaletteGroup>
  );
}
