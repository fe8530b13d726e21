import type { CheckContext, EventPosition } from "./check";

export interface Wait<Subject> {
  readonly subject: Subject;
  readonly moment: EventPosition;
  readonly since: number;
}

/** Things that must happen in time. One that the recording ends too soon to decide is not judged. */
export class Waits<Key, Subject> {
  /** Oldest first. */
  private readonly open = new Map<Key, Wait<Subject>>();

  constructor(
    private readonly context: CheckContext,
    private readonly patienceSeconds: number,
    private readonly overdue: (wait: Wait<Subject>, key: Key) => void,
  ) {}

  /** From the event being handled. A wait that is open already keeps its start. */
  begin(key: Key, subject: Subject): void {
    if (!this.open.has(key))
      this.open.set(key, { subject, moment: this.context.here(), since: this.context.now() });
  }

  get(key: Key): Subject | undefined {
    return this.open.get(key)?.subject;
  }

  waitFor(key: Key): Wait<Subject> | undefined {
    return this.open.get(key);
  }

  /** It happened. */
  settle(key: Key): void {
    if (this.open.delete(key)) this.context.judged();
  }

  /** Oldest first. */
  keysWhere(matches: (subject: Subject) => boolean): Key[] {
    return [...this.open].filter(([, { subject }]) => matches(subject)).map(([key]) => key);
  }

  /** It is no longer owed. */
  cancel(key: Key): void {
    this.open.delete(key);
  }

  cancelAll(): void {
    this.open.clear();
  }

  /** Ends the waits that match, and gives those of them that have lasted at least this long. */
  takeOlderThan(seconds: number, matches = (_subject: Subject): boolean => true): [Key, Wait<Subject>][] {
    const ended = [...this.open].filter(([, { subject }]) => matches(subject));
    for (const [key] of ended) this.open.delete(key);
    return ended.filter(([, { since }]) => this.context.now() - since >= seconds);
  }

  /** A watcher's `clock`. */
  readonly clock = (): void => {
    if (this.open.size === 0) return;
    for (const [key, wait] of this.open) {
      if (this.context.now() - wait.since <= this.patienceSeconds) return;
      this.open.delete(key);
      this.overdue(wait, key);
    }
  };
}
