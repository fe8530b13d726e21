import { format } from "./node/format";
import { throughput } from "./node/throughput";
import type { Section } from "./section";

export const SECTIONS: readonly Section[] = [format, throughput];
