import type { Entity, EventOf } from "@dreamscope/core";
import type { ReactElement } from "react";
import { useStudio } from "../../bindings/use-studio";
import { formatNumber, words } from "../../ui/format";
import { Fact } from "./Fact";
import { Group } from "./Group";
import { vecText } from "./wording";

const NUMBERS = {
  forwardSpeed: "Forward rate",
  sidestepSpeed: "Sidestep rate",
  turnSpeed: "Turn rate",
  speed: "Move-to rate",
  runRate: "Run rate",
  stopDistance: "Stops within, in metres",
  heading: "Heading, in degrees",
} satisfies Partial<Record<keyof EventOf<"motion">, string>>;

const numberText = (value: number | undefined): string | undefined =>
  value === undefined ? undefined : formatNumber(value);

export function MotionGroup({ entity }: { entity: Entity }): ReactElement | null {
  const studio = useStudio();
  if (!entity.motion) return null;
  return (
    <Group title="Motion command" origin={entity.motion}>
      <Fact
        label="Command"
        path="last.motion.kind"
        read={({ motion }) => motion && words(motion.forward ?? motion.kind)}
      />
      <Fact
        label="Target"
        path="last.motion.target"
        optional
        read={({ motion }) => (motion?.target ? studio.nameFor(motion.target) : undefined)}
      />
      <Fact
        label="Sticks to"
        path="last.motion.stickTo"
        optional
        read={({ motion }) => (motion?.stickTo ? studio.nameFor(motion.stickTo) : undefined)}
      />
      <Fact
        label="Destination"
        path="last.motion.destination"
        optional
        read={({ motion }) => vecText(motion?.destination)}
      />
      {(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((key) => (
        <Fact
          key={key}
          label={NUMBERS[key]}
          path={`last.motion.${key}`}
          optional
          read={({ motion }) => numberText(motion?.[key])}
        />
      ))}
    </Group>
  );
}
