import type { ComponentType, ReactElement } from "react";
import { Guard } from "../ui/Guard";

/** Renders each entry of a list of parts, none able to take another down. */
export function Slots<Props extends object>({
  of,
  ...props
}: { of: Record<string, ComponentType<Props>> } & Props): ReactElement {
  return (
    <>
      {Object.entries(of).map(([name, Part]) => (
        <Guard key={name} name={name}>
          <Part {...(props as Props)} />
        </Guard>
      ))}
    </>
  );
}
