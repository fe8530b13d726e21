// A window shows two or three of a dozen groups. While the playhead moves, only those follow it; the others
// catch up when it rests, or as they come into sight.
import { type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { combineLatest, debounceTime, distinctUntilChanged, map, startWith } from "rxjs";
import { latestOf, useValue } from "../../engine/use-value";
import { Guard } from "../../ui/Guard";
import { InspectedContext } from "./Fact";
import { GROUPS, type GroupOfFacts } from "./groups";
import { type Inspected, inspected$ } from "./inspected";

const REST_MS = 200;

const restedAt$ = inspected$.pipe(
  map((inspected) => inspected?.frame),
  distinctUntilChanged(),
  debounceTime(REST_MS),
  startWith(undefined),
);

const followed$ = latestOf(combineLatest([inspected$, restedAt$]), [undefined, undefined]);

function Follower({ Group }: { Group: GroupOfFacts }): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const [inSight, setInSight] = useState(true);
  const shown = useRef<Inspected>(undefined);
  const inspected = useValue(followed$, ([newest, restedAt]) => {
    if (inSight || newest?.frame === restedAt || newest?.entity.guid !== shown.current?.entity.guid)
      shown.current = newest;
    return shown.current;
  });
  const entity = inspected?.entity;
  const group = useMemo(() => entity && <Group entity={entity} />, [Group, entity]);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setInSight(entries.at(-1)?.isIntersecting ?? true),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={element}>{inspected && <InspectedContext value={inspected}>{group}</InspectedContext>}</div>
  );
}

export function GroupList(): ReactElement[] {
  return Object.entries(GROUPS).map(([name, Group]) => (
    <Guard key={name} name={name}>
      <Follower Group={Group} />
    </Guard>
  ));
}
