export * from "./comparison-link";
export * from "./findings";
export * from "./library-client";
export * from "./links";
export * from "./live-status";
export * from "./open-inputs";
export * from "./record";
export { copyForSharing, unknownLinesOf } from "./shareable";
export * from "./what-if";
