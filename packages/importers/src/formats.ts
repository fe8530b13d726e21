import { pcap, pcapng } from "./capture/capture-importer";
import { eventLogImporter } from "./event-log/event-log-importer";
import type { Importer } from "./importer";

/** Asked in this order, so a loose format comes after a strict one. Of several inputs, the first here leads. */
export const FORMATS: readonly Importer[] = [pcap, pcapng, eventLogImporter];
