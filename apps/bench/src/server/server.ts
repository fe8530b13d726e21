import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Section } from "../section";
import { liveIngestRows } from "./live-ingest";
import { notePollRow } from "./note-polls";
import { rangeReadRows } from "./range-reads";

export const server: Section = {
  name: "server",
  title: "Live sessions and the library",
  async *run(settings) {
    const folder = await mkdtemp(join(tmpdir(), "dreamscope-bench-"));
    try {
      yield* await liveIngestRows(settings, folder);
      yield* await rangeReadRows(settings, join(folder, "library"));
      yield await notePollRow(join(folder, "notes"));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },
};
