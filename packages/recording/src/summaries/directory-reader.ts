import { EVENT_TYPES } from "@dreamscope/core";
import pLimit from "p-limit";
import { endOf, parseDocument } from "../container/piece";
import { passOver } from "../reading/batches";
import type { Chunks } from "../reading/chunks";
import { type Directory, DirectoryBuilder, storedDirectorySchema } from "./directory";

/** Takes the newest stored directory, and brings it up to date from the events after it. */
export class DirectoryReader {
  private builder = new DirectoryBuilder();
  private ordinal = 0;
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly chunks: Chunks) {}

  read(): Promise<Directory> {
    return this.oneAtATime(async () => {
      await this.loadNewest();
      for (const piece of this.chunks.between(this.ordinal, this.chunks.contents.timedEvents)) {
        for await (const batch of passOver(this.chunks, [piece]))
          for (const event of batch) this.builder.add(event);
        this.ordinal = endOf(piece);
      }
      return { ...this.builder.snapshot(), types: this.types() };
    });
  }

  private async loadNewest(): Promise<void> {
    const { contents } = this.chunks;
    for (const piece of contents.of("directory").toReversed()) {
      if (endOf(piece) <= this.ordinal) return;
      const records = await contents.load(piece);
      if (!records) continue;
      this.builder = new DirectoryBuilder(parseDocument(storedDirectorySchema, records, contents.name));
      this.ordinal = endOf(piece);
    }
  }

  private types(): Directory["types"] {
    const { contents } = this.chunks;
    const pieces = [...contents.of("events"), ...contents.of("geometry")];
    const totals = EVENT_TYPES.map((type) => [
      type,
      pieces.reduce((sum, { content }) => sum + (content.types?.[type] ?? 0), 0),
    ]);
    return Object.fromEntries(totals.filter(([, total]) => total));
  }
}
