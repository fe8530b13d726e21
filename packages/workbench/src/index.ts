export * from "./open-inputs";
export * from "./record";
