/** Milliseconds from the input that asked for a frame. */
export interface Lap {
  readonly frame: number;
  /** Until the playhead and the panels hold the frame. */
  readonly arrived: number;
  /** Until the scene has drawn it too, and the browser has had its turn to paint. */
  readonly painted: number;
}

/** Sets the global `nextLap`, which resolves when the next move of the playhead is on screen. */
export const START_LAP = "void (globalThis.nextLap = stopwatch.lap())";

/** For a page that also runs `COUNT_DRAWING`. It is text because this workspace has no DOM. */
export const STOPWATCH = `{
  const stopwatch = (globalThis.stopwatch = { longestTask: 0, inputAt: 0 });
  for (const type of ["keydown", "pointerdown", "drop"]) {
    addEventListener(type, (event) => (stopwatch.inputAt = event.timeStamp), { capture: true });
  }
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) stopwatch.longestTask = Math.max(stopwatch.longestTask, duration);
  }).observe({ type: "longtask", buffered: true });

  const turn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const playhead = () => document.querySelector('[aria-label="Playhead"]');
  stopwatch.lap = async () => {
    const before = playhead().ariaValueNow;
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!playhead() || playhead().ariaValueNow === before) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(document.body, { subtree: true, attributeFilter: ["aria-valuenow"] });
    });
    const arrived = performance.now() - stopwatch.inputAt;
    const { pictures } = drawing;
    do await turn();
    while (drawing.pictures === pictures);
    return { frame: Number(playhead().ariaValueNow), arrived, painted: performance.now() - stopwatch.inputAt };
  };
}`;
