import type { ReactNode } from "react";
import { useMoment } from "./use-studio";

/** Wraps a statement that something is absent, which cannot be made where the recording is damaged. */
export function UnlessUnknown({ children }: { children: ReactNode }): ReactNode {
  return useMoment(({ gap }) => gap !== undefined) ? "Unknown: the recording is damaged here." : children;
}
