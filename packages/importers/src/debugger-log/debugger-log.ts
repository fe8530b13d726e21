import type { LineImporter } from "../importer";
import { probeLog } from "../probe-log/probe-log";
import { sampleLines } from "../tagged-log/parser";
import { isDebuggerTag } from "./dialect";

/** Breakpoint hits in the retail client, traced with cdb. The lines are read as a probe log's are. */
export const debuggerLog: LineImporter = {
  ...probeLog,
  format: "debugger-log",
  version: 2,
  recognises: (sample) => sampleLines(sample, isDebuggerTag).some(({ tag }) => isDebuggerTag(tag)),
};
