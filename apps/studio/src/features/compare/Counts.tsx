import { formatId } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { formatCount, plural } from "../../ui/format";
import { ScrollArea } from "../../ui/ScrollArea";
import styles from "./compare.module.css";
import { DIVERGENCE_FILTER, type DivergenceList } from "./outcome";

const KIND = "path=";
const ENTITY = "guid:";
/** The filter finds the others. */
const MOST_ENTITIES = 100;

const termsOf = (where: string): string[] => where.split(/\s+/).filter(Boolean);

const valueIn = (where: string, key: string): string | undefined =>
  termsOf(where)
    .find((term) => term.startsWith(key))
    ?.slice(key.length);

interface CountProps {
  readonly where: string;
  /** The start of the filter's term. */
  readonly term: string;
  readonly value: string;
  readonly name?: string | null;
  readonly count: number;
}

/** Puts its term in the filter, in the place of any other with its key, or takes it out. */
function Count({ where, term, value, name, count }: CountProps): ReactElement {
  const studio = useStudio();
  const isOn = valueIn(where, term) === value;
  function toggle(): void {
    const others = termsOf(studio.view$.value.filters[DIVERGENCE_FILTER] ?? "").filter(
      (each) => !each.startsWith(term),
    );
    studio.view.setFilter(DIVERGENCE_FILTER, [...others, ...(isOn ? [] : [term + value])].join(" "));
  }
  return (
    <button
      type="button"
      className={`row ${styles.count}`}
      aria-pressed={isOn}
      title={`${name ?? ""} ${value}`.trim()}
      onClick={toggle}
    >
      <span className="truncate">{name ?? value}</span>{" "}
      {name && <span className="mono muted">{value.slice(-4)}</span>}{" "}
      <span className="mono">{formatCount(count)}</span>
    </button>
  );
}

/** Each list counts within what is chosen in the other. */
export function Counts({ list: { counts, where } }: { list: DivergenceList }): ReactElement {
  const [kind, guid] = [valueIn(where, KIND), valueIn(where, ENTITY)];
  const byPath = counts.byEntity.find((entity) => formatId(entity.guid) === guid)?.byPath ?? counts.byPath;
  const kinds = Object.entries(
    kind !== undefined && kind in counts.byPath ? { ...byPath, [kind]: byPath[kind] ?? 0 } : byPath,
  );
  // A changed arm is the cause of most other kinds, which outnumber it.
  kinds.sort(([a], [b]) => Number(b === "arm") - Number(a === "arm"));
  const entities = counts.byEntity
    .map((entity) => ({ ...entity, count: kind === undefined ? entity.total : (entity.byPath[kind] ?? 0) }))
    .filter((entity) => entity.count > 0 || formatId(entity.guid) === guid)
    .sort((a, b) => b.count - a.count);
  return (
    <div className={styles.counts}>
      <ScrollArea label="Counts by kind">
        <h3 className="heading">{plural(kinds.length, "kind")}</h3>
        {kinds.map(([path, count]) => (
          <Count key={path} where={where} term={KIND} value={path} count={count} />
        ))}
      </ScrollArea>
      <ScrollArea label="Counts by entity">
        <h3 className="heading">
          {plural(entities.filter(({ count }) => count > 0).length, "entity", "entities")}
        </h3>
        {entities.slice(0, MOST_ENTITIES).map(({ guid, name, count }) => (
          <Count key={guid} where={where} term={ENTITY} value={formatId(guid)} name={name} count={count} />
        ))}
        {entities.length > MOST_ENTITIES && (
          <p className="muted">and {formatCount(entities.length - MOST_ENTITIES)} with fewer</p>
        )}
      </ScrollArea>
    </div>
  );
}
