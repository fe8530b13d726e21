// The browser's own script counter leaves out microtasks, where React and promises do their work. A trace has both.
import type { Browser, Page } from "@playwright/test";

/** Times are microseconds of the thread's own processor time, which a busy machine hardly stretches. */
interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly tts?: number;
  readonly tdur?: number;
}

/** In milliseconds. */
export interface Work {
  readonly script: number;
  /** With style, layout and paint. */
  readonly all: number;
}

const CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8.execute"];
const SCRIPT = /^(FunctionCall|RunMicrotasks|EvaluateScript)$/;

/** Spans nest, and time within two of them counts once. */
function covered(spans: readonly TraceEvent[]): number {
  let total = 0;
  let reached = 0;
  for (const { tts = 0, tdur = 0 } of spans.toSorted((a, b) => (a.tts ?? 0) - (b.tts ?? 0))) {
    total += Math.max(tts + tdur - Math.max(tts, reached), 0);
    reached = Math.max(reached, tts + tdur);
  }
  return total / 1000;
}

/** What the page's main thread does while the task runs. */
export async function workDuring(browser: Browser, page: Page, task: () => Promise<unknown>): Promise<Work> {
  await browser.startTracing(page, { categories: CATEGORIES });
  await task();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const drawer = traceEvents.find(({ name }) => name === "FireAnimationFrame");
  const own = traceEvents.filter(
    ({ pid, tid, tdur }) => pid === drawer?.pid && tid === drawer.tid && tdur !== undefined,
  );
  const script = covered(own.filter(({ name }) => SCRIPT.test(name)));
  if (script === 0) throw new Error("The trace has no processor times for the page's script.");
  return { script, all: covered(own) };
}
