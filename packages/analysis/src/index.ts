export { CHECKS } from "./checks";
export type { Check } from "./checks/check";
export type { CheckOptions } from "./checks/check-run";
export { BUILT_IN_REGISTER, type Register } from "./checks/divergences";
export { checksMeant, parseRegister } from "./checks/register-file";
export type { CheckReport, CheckResult, DivergenceUse, Finding, Occurrence } from "./checks/report";
export { type RecordingChecks, runChecks, watchRecording } from "./checks/run-checks";
export * from "./collision/summary";
export { type Arrivals, arrivalsOf } from "./compare/arrivals";
export { describeAlignment, frameAcross, reversed } from "./compare/clocks";
export { type CompareResult, comparePaired, type Search } from "./compare/compare";
export type { Divergence } from "./compare/difference";
export { moverOf } from "./compare/mover";
export { matchesByName } from "./compare/namesakes";
export { type CompareOptions, DEFAULT_TOLERANCE, pairRuns } from "./compare/pair-runs";
export { type Alignment, type AlignmentMode, type Match, Matching, type Pairing } from "./compare/pairing";
export type { Row } from "./compare/row";
export { columnHeading, type SideBySide, sideBySide, sideBySideMarkdown } from "./compare/side-by-side";
export type { DivergenceCounts } from "./compare/tally";
export type { DeltaDifference } from "./compare/trace";
export { type CsvCell, csvLine } from "./csv";
export { type Completion, completeFilter, FILTER_KEYS, type FilterKey } from "./filter/completion";
export {
  type Filter,
  type FilterError,
  type ParsedFilter,
  parseFilter,
  requireFilter,
} from "./filter/filter";
export { filterDeltas, filterEvents, withWorlds } from "./filter/filter-events";
export {
  NETWORK_LANE_BITS,
  NETWORK_MEASURES,
  type Network,
  type NetworkMeasureName,
  type NetworkTotals,
  networkLane,
  networkSeries,
  readNetwork,
} from "./network/network";
export type { StoryEntry, StoryKind } from "./story/entry";
export { readStory } from "./story/story";
