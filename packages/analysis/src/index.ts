export { CHECKS } from "./checks";
export type { Check } from "./checks/check";
export { type CheckOptions, type CheckRun, createCheckRun } from "./checks/check-run";
export { BUILT_IN_REGISTER, type Register } from "./checks/divergences";
export type { CheckReport, CheckResult, DivergenceUse, Finding, Occurrence } from "./checks/report";
