// A bare Subject delivers a value published from inside a callback before the value that caused it, so later
// subscribers see the two swapped. Here values wait in one queue, and each goes to everyone before the next.
import { Observable, type Subscriber } from "rxjs";

interface Channel<Value> {
  readonly values$: Observable<Value>;
  /** Queues a value for those who are subscribed now. */
  post(value: Value): void;
  /** Delivers the queue. From inside a callback it leaves that to the delivery already under way. */
  deliver(): void;
  /** Drops what is waiting and completes every subscriber. */
  close(): void;
}

interface ChannelHooks<Value> {
  /** Gets each value before the subscribers do. It must not throw. */
  readonly first?: (value: Value) => void;
  /** Runs when the queue has emptied, and may post more. */
  readonly settled?: () => void;
}

export function createChannel<Value>({ first, settled }: ChannelHooks<Value> = {}): Channel<Value> {
  // Replaced and never edited, so a waiting value keeps the audience that it was posted to.
  let audience: readonly Subscriber<Value>[] = [];
  let waiting: { value: Value; audience: readonly Subscriber<Value>[] }[] = [];
  let delivering = false;
  let closed = false;

  function deliverWaiting(): void {
    const batch = waiting;
    waiting = [];
    for (const { value, audience } of batch) {
      if (closed) return;
      first?.(value);
      for (const subscriber of audience) if (!subscriber.closed) subscriber.next(value);
    }
  }

  return {
    values$: new Observable<Value>((subscriber) => {
      if (closed) return subscriber.complete();
      audience = [...audience, subscriber];
      return () => {
        audience = audience.filter((other) => other !== subscriber);
      };
    }),
    post(value) {
      if (!closed) waiting.push({ value, audience });
    },
    deliver() {
      if (delivering) return;
      delivering = true;
      try {
        while (waiting.length > 0) {
          deliverWaiting();
          if (waiting.length === 0) settled?.();
        }
      } finally {
        delivering = false;
      }
    },
    close() {
      closed = true;
      waiting = [];
      for (const subscriber of audience) subscriber.complete();
    },
  };
}
