// A window shows two or three of a dozen groups. While the playhead moves, only those follow it; the others
// catch up when it rests, or as they come into sight.
import type { Entity } from "@dreamscope/core";
import { type ComponentType, memo, type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { Guard } from "../../ui/Guard";
import { type Inspected, InspectedContext } from "./Fact";
import { GROUPS } from "./groups";

const REST_MS = 200;

interface FollowerProps {
  readonly name: string;
  readonly Group: ComponentType<{ entity: Entity }>;
  readonly inspected: Inspected;
  readonly resting: boolean;
}

const Facts = memo(function Facts({ name, Group, inspected }: Omit<FollowerProps, "resting">): ReactElement {
  const { entity } = inspected;
  const group = useMemo(() => <Group entity={entity} />, [Group, entity]);
  return (
    <Guard name={name}>
      <InspectedContext value={inspected}>{group}</InspectedContext>
    </Guard>
  );
});

function Follower({ name, Group, inspected, resting }: FollowerProps): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const [inSight, setInSight] = useState(true);
  const shown = useRef(inspected);
  if (inSight || resting || shown.current.entity.guid !== inspected.entity.guid) shown.current = inspected;
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setInSight(entries.at(-1)?.isIntersecting ?? true),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={element}>
      <Facts name={name} Group={Group} inspected={shown.current} />
    </div>
  );
}

export function GroupList({ inspected, frame }: { inspected: Inspected; frame: number }): ReactElement[] {
  const [restedAt, setRestedAt] = useState(frame);
  useEffect(() => {
    const timer = setTimeout(() => setRestedAt(frame), REST_MS);
    return () => clearTimeout(timer);
  }, [frame]);
  return Object.entries(GROUPS).map(([name, Group]) => (
    <Follower key={name} name={name} Group={Group} inspected={inspected} resting={restedAt === frame} />
  ));
}
