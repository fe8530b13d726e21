/** Half a display frame: a seek waits no longer than this behind an import or the checks. */
const LONGEST_STRETCH_MS = 8;

/** Seeks that follow each other more closely than this, as clicks along the timeline do, are one scrub. */
const SCRUB_MS = 500;

let lastYield = 0;
let seeking: Promise<unknown> | undefined;
let lastJump = Number.NEGATIVE_INFINITY;

/** Holds long work back while the seek runs, which would otherwise lose a stretch to it at each read. */
export async function withPriority<Result>(seek: Promise<Result>, isJump: boolean): Promise<Result> {
  const own = seek.catch(() => undefined);
  seeking = own;
  await own;
  if (seeking === own) seeking = undefined;
  if (isJump) lastJump = performance.now();
  return seek;
}

/** Work that nobody is waiting for awaits this, and so stands aside for as long as the user scrubs. */
export async function waitWhileScrubbing(): Promise<void> {
  await yieldToEventLoop();
  while (performance.now() - lastJump < SCRUB_MS)
    await new Promise((resolve) => setTimeout(resolve, lastJump + SCRUB_MS - performance.now()));
}

/** Lets waiting messages in. Long work in the worker awaits this between its steps. */
export async function yieldToEventLoop(): Promise<void> {
  if (!seeking && performance.now() - lastYield < LONGEST_STRETCH_MS) return;
  // Unlike a timer, a message is not delayed in a background tab.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  await seeking;
  lastYield = performance.now();
}
