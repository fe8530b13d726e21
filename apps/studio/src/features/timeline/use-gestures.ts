import { type RefObject, useEffect, useEffectEvent } from "react";
import { useFeatureState, useStudio } from "../../bindings/use-studio";
import type { Studio } from "../../model/studio";
import { TimelineHover } from "./hover";
import { frameAtX, type Scale } from "./scale";
import { panBy, zoomBy } from "./zoom";

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 4;
/** Scrolling this far halves or doubles the range. */
const ZOOM_PIXELS = 240;
const LINE_PIXELS = 30;

/** Follows a press until it ends, wherever the pointer goes and even if its element does not last. */
export function drag(press: PointerEvent, onMove: (clientX: number) => void, onClick?: () => void): void {
  const lifetime = new AbortController();
  let moved = false;
  const listen = (type: `pointer${"move" | "up" | "cancel"}`, then: (event: PointerEvent) => void): void =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && then(event), lifetime);
  listen("pointermove", ({ clientX, buttons }) => {
    if (buttons === 0) return lifetime.abort();
    moved ||= Math.abs(clientX - press.clientX) >= CLICK_PIXELS;
    if (moved) onMove(clientX);
  });
  listen("pointercancel", () => lifetime.abort());
  listen("pointerup", () => {
    lifetime.abort();
    if (!moved) onClick?.();
  });
}

/** A drag scrubs, and with Shift sets the loop. `left` is where the scale begins in the window. */
export function pressTrack(studio: Studio, press: PointerEvent, scale: Scale, left: number): void {
  if (press.button !== 0) return;
  const frameOf = (clientX: number): number => frameAtX(scale, clientX - left);
  const start = frameOf(press.clientX);
  const loopTo = (end: number): void =>
    studio.view.change({ loop: { from: Math.min(start, end), to: Math.max(start, end) } });
  if (press.shiftKey) {
    drag(
      press,
      (clientX) => loopTo(frameOf(clientX)),
      () => studio.view.change({ loop: undefined }),
    );
    return;
  }
  const scrub = (clientX: number): void => studio.player.goTo(frameOf(clientX));
  const run = studio.state(TimelineHover).hover$.value?.run;
  // A finger may yet turn out to be scrolling the lanes.
  if (press.pointerType !== "touch") studio.player.goTo(start);
  drag(press, scrub, () => {
    studio.player.goTo(start);
    run?.();
  });
}

/** Ctrl-scroll or a pinch zooms about the pointer; Shift-scroll or a sideways swipe pans. */
export function useWheel(root: RefObject<HTMLElement | null>, scale: Scale, gutter: number): void {
  const studio = useStudio();
  const timelineHover = useFeatureState(TimelineHover);
  const onWheel = useEffectEvent((wheel: WheelEvent, element: HTMLElement): void => {
    const { deltaX, deltaY, deltaMode } = wheel;
    const sideways = Math.abs(deltaX) > Math.abs(deltaY);
    const pixels =
      (sideways ? deltaX : deltaY) * (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    const x = wheel.clientX - element.getBoundingClientRect().left - gutter;
    if (wheel.ctrlKey || wheel.metaKey) zoomBy(studio, 2 ** (pixels / ZOOM_PIXELS), frameAtX(scale, x));
    else if (wheel.shiftKey || sideways) panBy(studio, pixels / scale.width);
    else return;
    wheel.preventDefault();
    timelineHover.hover$.next(null);
  });
  useEffect(() => {
    const element = root.current;
    const lifetime = new AbortController();
    // React's own wheel listeners are passive, and could not keep the page from zooming.
    element?.addEventListener("wheel", (wheel) => onWheel(wheel, element), {
      passive: false,
      signal: lifetime.signal,
    });
    return () => lifetime.abort();
  }, [root]);
}
