import { EVENT_TYPES } from "@dreamscope/core";
import pLimit from "p-limit";
import { endOf, parseDocument } from "../container/chunk";
import { passOver } from "../reading/batches";
import type { ChunkCache } from "../reading/chunk-cache";
import { type Directory, DirectoryBuilder, storedDirectorySchema } from "./directory";

/** Takes the newest stored directory, and brings it up to date from the events after it. */
export class DirectoryReader {
  private builder = new DirectoryBuilder();
  private ordinal = 0;
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly chunkCache: ChunkCache) {}

  read(): Promise<Directory> {
    return this.oneAtATime(async () => {
      await this.loadNewest();
      for (const chunk of this.chunkCache.between(this.ordinal, this.chunkCache.contents.timedEvents)) {
        for await (const batch of passOver(this.chunkCache, [chunk]))
          for (const event of batch) this.builder.add(event);
        this.ordinal = endOf(chunk);
      }
      return { ...this.builder.snapshot(), types: this.types() };
    });
  }

  private async loadNewest(): Promise<void> {
    const { contents } = this.chunkCache;
    for (const chunk of contents.of("directory").toReversed()) {
      if (endOf(chunk) <= this.ordinal) return;
      const records = await contents.load(chunk);
      if (!records) continue;
      this.builder = new DirectoryBuilder(parseDocument(storedDirectorySchema, records, contents.name));
      this.ordinal = endOf(chunk);
    }
  }

  private types(): Directory["types"] {
    const { contents } = this.chunkCache;
    const chunks = [...contents.of("events"), ...contents.of("geometry")];
    const totals = EVENT_TYPES.map((type) => [
      type,
      chunks.reduce((sum, { content }) => sum + (content.types?.[type] ?? 0), 0),
    ]);
    return Object.fromEntries(totals.filter(([, total]) => total));
  }
}
