import { useIsFetching } from "@tanstack/react-query";
import { useEffect } from "react";
import { reportError } from "../../engine/notices";
import { refreshSession, session$ } from "../../engine/session";
import { ask } from "../../engine/worker";

async function pickUpDamage(): Promise<void> {
  const session = session$.value;
  if (session && (await ask(session, "gapCount")) !== session.gaps.length) await refreshSession();
}

/** Drawing a lane or a plot can come upon damage that the playhead has not, and it must not pass for silence. */
export function DamageWatch(): null {
  const settled = useIsFetching() === 0;
  useEffect(() => {
    if (settled) pickUpDamage().catch(reportError);
  }, [settled]);
  return null;
}
