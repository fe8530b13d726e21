import type { ReactElement } from "react";
import type { Part } from "./contributions";
import { Guard } from "./Guard";

/** Renders each entry of a list of parts, none able to take another down. */
export function Slots<Props extends object>({
  of,
  ...props
}: { of: readonly Part<Props>[] } & Props): ReactElement {
  return (
    <>
      {of.map(({ id, Component }) => (
        <Guard key={id} name={id}>
          <Component {...(props as Props)} />
        </Guard>
      ))}
    </>
  );
}
