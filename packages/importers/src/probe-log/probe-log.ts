import { debuggerDialect } from "../debugger-log/dialect";
import type { LineImporter } from "../importer";
import { Movers } from "../movers";
import { parseLog, sampleLines } from "../tagged-log/parser";
import { isProbeTag, probeDialect } from "./dialect";

/** What acdream's probes print, amid its ordinary output. Debugger lines pasted into it are read too. */
export const probeLog: LineImporter = {
  format: "probe-log",
  version: 2,
  reads: "lines",
  recognises: (sample) =>
    sampleLines(sample, isProbeTag).some(({ tag, fields }) => isProbeTag(tag) || fields.length > 0),
  start(context) {
    const movers = new Movers();
    return parseLog(context, [probeDialect(movers), debuggerDialect(context, movers)]);
  },
};
