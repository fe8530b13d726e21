import { useState } from "react";
import { useFilter } from "../../bindings/FilterInput";
import { useAsk } from "../../bindings/use-ask";
import { useMoment } from "../../bindings/use-studio";
import type { Moment } from "../../model/moments";
import { isCancellation } from "../../model/worker-client";
import type { Listed, Search } from "./listing";
import type { Listing } from "./service";

export interface FollowedListing {
  /** Undefined until the first answer. */
  readonly listing: Listing | undefined;
  readonly searching: boolean;
  readonly filtered: boolean;
  readonly problem: string | undefined;
}

export const isApplied = ({ event, index }: Listed, moment: Pick<Moment, "frame" | "event">): boolean =>
  event.frame < moment.frame || (event.frame === moment.frame && index < (moment.event ?? Infinity));

/** The matches around the playhead. They are asked for again only once it has left them. */
export function useListing(of: Search["of"]): FollowedListing {
  const { text } = useFilter(of);
  const frame = useMoment((moment) => moment.frame);
  const [asked, setAsked] = useState({ text, frame });
  const { data, error, isFetching } = useAsk("listAround", [of, asked.text, asked.frame]);
  const hasLeft = data && !isFetching && frame !== asked.frame && (frame < data.from || frame > data.to);
  if (hasLeft || text !== asked.text) setAsked({ text, frame });
  const problem = error && !isCancellation(error) ? error.message : undefined;
  return { listing: data, searching: isFetching, filtered: text !== "", problem };
}
