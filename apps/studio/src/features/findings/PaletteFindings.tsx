import type { ReactElement } from "react";
import { useFeatureState, useRecordingState } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import { useValue } from "../../ui/use-value";
import { MOST_SHOWN, PaletteGroup, PaletteItem, useSearching } from "../palette";
import { CheckRunner, useFindings } from "./checking";
import { FindingSelection, failingFirst, keyOfFinding, whoOf } from "./go-to-finding";

export function PaletteFindings({ query }: { query: string }): ReactElement {
  const findingSelection = useRecordingState(FindingSelection);
  useSearching(useValue(useFeatureState(CheckRunner).checking$, ({ stage }) => stage === "running"));
  const words = query.toLowerCase().replaceAll("check:", "").split(/\s+/);
  const found = failingFirst(useFindings()).filter((finding) => {
    const text = `findings ${finding.check} ${whoOf(finding)} ${finding.message}`.toLowerCase();
    return query !== "" && words.every((word) => text.includes(word));
  });
  return (
    <PaletteGroup title="Findings">
      {found.slice(0, MOST_SHOWN).map((finding) => (
        <PaletteItem
          key={keyOfFinding(finding)}
          id={`finding ${keyOfFinding(finding)}`}
          label={[finding.check, whoOf(finding)].filter(Boolean).join(": ")}
          run={() => findingSelection.goToFinding(finding)}
        >
          {finding.accepted && <span className="badge muted">accepted</span>}
          <span className="mono muted">frame {formatCount(finding.frame)}</span>
        </PaletteItem>
      ))}
    </PaletteGroup>
  );
}
