export { CHECKS } from "./checks";
export type { Check } from "./checks/check";
export { type CheckOptions, type CheckRun, createCheckRun } from "./checks/check-run";
export { BUILT_IN_REGISTER, type Register } from "./checks/divergences";
export { parseRegister } from "./checks/register-file";
export type { CheckReport, CheckResult, DivergenceUse, Finding, Occurrence } from "./checks/report";
export { type RecordingChecks, runChecks, watchRecording } from "./checks/run-checks";
export { type CsvCell, csvLine, toCsv } from "./csv";
export { type Completion, completeFilter, FILTER_KEYS, type FilterKey } from "./filter/completion";
export {
  type Filter,
  type FilterError,
  type ParsedFilter,
  parseFilter,
  requireFilter,
} from "./filter/filter";
export { filterDeltas, filterEvents } from "./filter/filter-events";
