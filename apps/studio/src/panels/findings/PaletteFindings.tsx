import type { ReactElement } from "react";
import { PaletteGroup, PaletteItem } from "../../commands/PaletteItem";
import { formatCount } from "../../ui/format";
import { useFindings } from "./checking";
import { failingFirst, goToFinding, keyOfFinding, whoOf } from "./go-to-finding";

const MOST_SHOWN = 8;

export function PaletteFindings({ query }: { query: string }): ReactElement {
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
          run={() => goToFinding(finding)}
        >
          {finding.accepted && <span className="badge muted">accepted</span>}
          <span className="mono muted">frame {formatCount(finding.frame)}</span>
        </PaletteItem>
      ))}
    </PaletteGroup>
  );
}
