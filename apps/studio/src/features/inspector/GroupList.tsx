// A window shows two or three of a dozen groups. While the playhead moves, only those follow it; the others
// catch up when it rests, or as they come into sight.

import { type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { Guard } from "../../bindings/Guard";
import { useRecordingState, useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import { InspectedContext } from "./Fact";
import type { GroupOfFacts } from "./groups";
import { type Inspected, Inspection } from "./inspected";

function VisibleGroup({ Group }: { Group: GroupOfFacts }): ReactElement {
  const inspection = useRecordingState(Inspection);
  const element = useRef<HTMLDivElement>(null);
  const [inSight, setInSight] = useState(true);
  const shown = useRef<Inspected>(undefined);
  const inspected = useValue(inspection.followed$, ([newest, restedAt]) => {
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
  const studio = useStudio();
  return studio.contributions.all("inspectorGroups").map(({ id, Component }) => (
    <Guard key={id} name={id}>
      <VisibleGroup Group={Component} />
    </Guard>
  ));
}
