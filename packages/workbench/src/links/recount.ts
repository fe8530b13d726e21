import type { Frame, WorldEvent } from "@dreamscope/core";
import type { Link } from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";

/** Steps through a frame count its events, and a part keeps only some. So a link to a part counts the part's. */
export async function recountEvents(
  link: Link,
  whole: Recording,
  isKept: (event: WorldEvent) => boolean,
  into: "part" | "whole",
): Promise<Link> {
  async function recount<At extends { frame: Frame; event?: number }>(at: At): Promise<At> {
    if (!at.event || at.frame >= whole.frames) return at;
    const events = await whole.eventsAt(at.frame);
    const kept = events.flatMap((event, index) => (isKept(event) ? [index + 1] : []));
    const applied = at.event;
    return {
      ...at,
      event: into === "part" ? kept.filter((count) => count <= applied).length : kept[applied - 1],
    };
  }
  return { ...link, view: await recount(link.view), pins: await Promise.all(link.pins.map(recount)) };
}
