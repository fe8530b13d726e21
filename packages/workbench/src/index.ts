export * from "./comparison-link";
export * from "./findings";
export * from "./links";
export * from "./open-inputs";
export * from "./record";
