import { pcap, pcapng } from "./capture/capture-importer";
import type { Importer } from "./importer";

/** Asked in this order, so a format that is easily mistaken for another comes after it. */
export const FORMATS: readonly Importer[] = [pcap, pcapng];
