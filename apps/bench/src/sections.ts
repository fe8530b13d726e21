import { browser } from "./browser/browser";
import { format } from "./node/format";
import { scale } from "./node/scale";
import { throughput } from "./node/throughput";
import type { Section } from "./section";
import { server } from "./server/server";

export const SECTIONS: readonly Section[] = [format, throughput, scale, server, browser];
