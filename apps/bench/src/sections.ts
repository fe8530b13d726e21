import { browser } from "./browser/browser";
import { captures } from "./captures/captures";
import { format } from "./node/format";
import { limits } from "./node/limits";
import { scale } from "./node/scale";
import { sql } from "./node/sql";
import { checking, importing } from "./node/throughput";
import { openacLog } from "./openac-log/openac-log";
import type { Section } from "./section";
import { server } from "./server/server";
import { startUp } from "./start-up/start-up";
import { world } from "./world/world";
import { worldInBrowser } from "./world-browser/world-browser";

export const SECTIONS: readonly Section[] = [
  format,
  checking,
  importing,
  captures,
  openacLog,
  scale,
  limits,
  sql,
  startUp,
  world,
  server,
  browser,
  worldInBrowser,
];
