import { format } from "./node/format";
import { throughput } from "./node/throughput";
import type { Section } from "./section";
import { server } from "./server/server";

export const SECTIONS: readonly Section[] = [format, throughput, server];
