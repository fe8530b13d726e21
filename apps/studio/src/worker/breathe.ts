/** Half a display frame: a seek waits no longer than this behind an import or the checks. */
const LONGEST_STRETCH_MS = 8;

let lastBreath = 0;

/** Lets waiting messages in. Long work in the worker awaits this between its steps. */
export async function breathe(): Promise<void> {
  if (performance.now() - lastBreath < LONGEST_STRETCH_MS) return;
  // Unlike a timer, a message is not delayed in a background tab.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  lastBreath = performance.now();
}
