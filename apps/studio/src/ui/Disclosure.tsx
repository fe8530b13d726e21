import { ChevronDown, ChevronRight } from "lucide-react";
import { memo, type ReactElement, useCallback, useState } from "react";

export const Disclosure = memo(function Disclosure({ open }: { open: boolean }): ReactElement {
  const Chevron = open ? ChevronDown : ChevronRight;
  return <Chevron className="muted" role="img" aria-hidden={false} aria-label={open ? "open" : "closed"} />;
});

/** The keys of the rows that the user took out of their usual state, and a way to take one in or out. */
export function useToggled(): [ReadonlySet<string>, (key: string) => void] {
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const toggle = useCallback((key: string) => {
    setToggled((old) => new Set(old.has(key) ? [...old].filter((each) => each !== key) : [...old, key]));
  }, []);
  return [toggled, toggle];
}
