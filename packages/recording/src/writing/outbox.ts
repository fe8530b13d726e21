import type { ByteSink } from "../sources/source";

/** Hands bytes to a sink in order: at once while it keeps up, and from a queue while it does not. */
export class Outbox {
  private writing: Promise<void> | undefined;
  private failure: { error: unknown } | undefined;

  constructor(private readonly sink: ByteSink) {}

  /** Throws once a write has failed, so that nothing is written after a hole. */
  send(bytes: Uint8Array): void {
    if (this.failure) throw this.failure.error;
    try {
      const result = this.writing ? this.writing.then(() => this.writeQueued(bytes)) : this.sink.write(bytes);
      if (result instanceof Promise) this.track(result);
    } catch (error) {
      this.failure = { error };
      throw error;
    }
  }

  async drain(): Promise<void> {
    await this.writing;
    if (this.failure) throw this.failure.error;
  }

  private writeQueued(bytes: Uint8Array): void | Promise<void> {
    return this.failure ? undefined : this.sink.write(bytes);
  }

  private track(write: Promise<void>): void {
    const writing = write
      .catch((error: unknown) => {
        this.failure ??= { error };
      })
      .then(() => {
        if (this.writing === writing) this.writing = undefined;
      });
    this.writing = writing;
  }
}
