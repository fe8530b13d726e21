import { BehaviorSubject, type Observable, Subscription, type TeardownLogic } from "rxjs";

/** Owns subscriptions and listeners, and ends them together. */
export class Lifetime {
  private readonly subscriptions = new Subscription();
  private readonly controller = new AbortController();
  /** Aborted on disposal. */
  readonly signal: AbortSignal = this.controller.signal;

  own(teardown: TeardownLogic): void {
    this.subscriptions.add(teardown);
  }

  /** Follows the source until disposal, and holds its newest value. */
  latestOf<Value>(source$: Observable<Value>, first: Value): BehaviorSubject<Value> {
    const latest$ = new BehaviorSubject(first);
    this.own(source$.subscribe(latest$));
    return latest$;
  }

  dispose(): void {
    this.controller.abort();
    this.subscriptions.unsubscribe();
  }
}
