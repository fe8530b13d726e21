import { type Filter, requireFilter } from "@dreamscope/analysis";
import type { Recording } from "@dreamscope/recording";

/** The filter of `--where`; undefined if it is absent or blank. */
export const whereFilter = (text: string | undefined, recording?: Recording): Filter | undefined =>
  text?.trim() ? requireFilter(text, { file: "--where" }, recording?.frames) : undefined;
