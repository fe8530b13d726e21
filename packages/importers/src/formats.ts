import { pcap, pcapng } from "./capture/capture-importer";
import { debuggerLog } from "./debugger-log/debugger-log";
import { cellDump } from "./dumps/cell-dump";
import { objectDump } from "./dumps/object-dump";
import { eventLogImporter } from "./event-log/event-log-importer";
import type { Importer } from "./importer";
import { openacLog } from "./openac-log/openac-log";
import { probeLog } from "./probe-log/probe-log";
import { resolveCapture } from "./resolve-capture/resolve-capture";

/** Asked in this order, so a loose format comes after a strict one. Of several inputs, the first here leads. */
export const FORMATS: readonly Importer[] = [
  pcap,
  pcapng,
  eventLogImporter,
  cellDump,
  objectDump,
  resolveCapture,
  openacLog,
  debuggerLog,
  probeLog,
];
