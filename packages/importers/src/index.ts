export { isDebuggerTag } from "./debugger-log/dialect";
export { KEY_MEANINGS, keyMeanings } from "./debugger-log/key-meanings";
export { eventLogLines } from "./event-log/event-log-lines";
export { type ImportJob, importInputs } from "./import-inputs";
export type { Input } from "./importer";
export { OPENAC_LOG_HINT } from "./openac-log/files";
export { bytesInput } from "./reading/bytes";
export { groupSessions } from "./sessions";
export { readPairs } from "./tagged-log/line";
