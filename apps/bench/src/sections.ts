import { browser } from "./browser/browser";
import { format } from "./node/format";
import { limits } from "./node/limits";
import { scale } from "./node/scale";
import { checking, importing } from "./node/throughput";
import type { Section } from "./section";
import { server } from "./server/server";

export const SECTIONS: readonly Section[] = [format, checking, importing, scale, limits, server, browser];
