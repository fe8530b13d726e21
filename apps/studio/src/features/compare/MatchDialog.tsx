import { type Match, matchesByName } from "@dreamscope/analysis";
import { formatId, type Guid, toGuid } from "@dreamscope/core";
import type { Directory } from "@dreamscope/recording";
import { X } from "lucide-react";
import type { FormEvent, ReactElement } from "react";
import { Dialog } from "../../bindings/Dialog";
import { useFeatureState, useRecording, useStudio } from "../../bindings/use-studio";
import { plural } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import styles from "./compare.module.css";
import { ComparisonRequest } from "./request";

type Entities = Directory["entities"];

const labelOf = ({ name, guid }: { name?: string; guid: Guid }): string =>
  `${name ?? "Unnamed"} ${formatId(guid)}`;

function Choice({
  side,
  among,
  taken,
}: {
  side: keyof Match;
  among: Entities;
  taken: readonly Match[];
}): ReactElement {
  const studio = useStudio();
  const paired = new Set(taken.map((match) => match[side]));
  const free = among
    .filter(({ guid }) => !paired.has(guid))
    .sort((a, b) => labelOf(a).localeCompare(labelOf(b)));
  return (
    <select
      className="field grow"
      name={side}
      required
      aria-label={`Entity of run ${side.toUpperCase()}`}
      defaultValue={studio.view$.value.entity}
    >
      {free.map((entity) => (
        <option key={entity.guid} value={entity.guid}>
          {labelOf(entity)}
        </option>
      ))}
    </select>
  );
}

export default function MatchDialog(): ReactElement | null {
  const comparisonRequest = useFeatureState(ComparisonRequest);
  const inA = useRecording().directory.entities;
  const requested = useValue(comparisonRequest.requestedComparison$);
  if (!requested) return null;
  const inB = requested.run.directory.entities;
  const { matches = [] } = requested.options;
  const namesakes = matchesByName(inA, inB, matches);
  const named = (among: Entities, guid: Guid): string =>
    labelOf(among.find((each) => each.guid === guid) ?? { guid });
  const add = (more: readonly Match[]): void =>
    comparisonRequest.changeOptions({ matches: [...matches, ...more] });
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    add([{ a: toGuid(Number(form.get("a"))), b: toGuid(Number(form.get("b"))) }]);
  }
  return (
    <Dialog title="Match entities">
      <p className="muted">
        Entities with the same GUID are matched already. Pair the ones that the two runs number differently.
      </p>
      <form className="row" onSubmit={submit}>
        <span className={styles.a}>A</span>
        <Choice side="a" among={inA} taken={matches} />
        <span className={styles.b}>B</span>
        <Choice side="b" among={inB} taken={matches} />
        <button type="submit" className="button">
          Pair
        </button>
      </form>
      {namesakes.length > 0 && (
        <button type="button" className="button" onClick={() => add(namesakes)}>
          Pair {plural(namesakes.length, "entity", "entities")} by name
        </button>
      )}
      <ul aria-label="Pairs">
        {matches.map((match) => (
          <li key={match.a} className="row">
            <span className="grow truncate">{named(inA, match.a)}</span>
            <span className="muted">is</span>
            <span className="grow truncate">{named(inB, match.b)}</span>
            <IconButton
              label={`Unpair ${named(inA, match.a)}`}
              quiet
              onClick={() =>
                comparisonRequest.changeOptions({ matches: matches.filter((each) => each !== match) })
              }
            >
              <X />
            </IconButton>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
