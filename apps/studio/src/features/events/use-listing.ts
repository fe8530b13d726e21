import { useState } from "react";
import { useFilter } from "../../bindings/FilterInput";
import { useAsk } from "../../bindings/use-ask";
import { useMoment, useRecording } from "../../bindings/use-studio";
import { isCancellation } from "../../model/worker-client";
import type { EventSearch } from "./listing";
import type { Listing } from "./service";

export interface FollowedListing {
  /** Undefined until the first answer. */
  readonly listing: Listing | undefined;
  readonly searching: boolean;
  readonly filtered: boolean;
  readonly problem: string | undefined;
}

/**
 * The matches around the playhead. They are asked for again once it has left them, or the recording has grown. Only
 * a new filter interrupts a search, so that a live recording cannot keep it from ever finishing.
 */
export function useListing(of: EventSearch["of"]): FollowedListing {
  const { text } = useFilter(of);
  const frame = useMoment((moment) => moment.frame);
  const { revision } = useRecording();
  const [asked, setAsked] = useState({ text, frame, revision });
  const { data, error, isFetching } = useAsk("listAround", [of, asked.text, asked.frame], asked.revision);
  const hasLeft = data && frame !== asked.frame && (frame < data.from || frame > data.to);
  const isOutdated = !isFetching && (hasLeft || revision !== asked.revision);
  if (isOutdated || text !== asked.text) setAsked({ text, frame, revision });
  const problem = error && !isCancellation(error) ? error.message : undefined;
  return { listing: data, searching: isFetching, filtered: text !== "", problem };
}
