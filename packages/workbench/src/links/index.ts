export { checkLink, type LinkCheck, shortHash } from "./check-link";
export { type Embedding, type EmbedWishes, embedSlice } from "./embed";
export * from "./find-data";
export * from "./make-link";
export { type DataOrigin, LOCAL_STUDIO_URL, type Moment, momentLinker, nameData } from "./name-data";
export * from "./pin-source";
export * from "./save-range";
export { createVerifier, type DataSources, type Verification } from "./verify-link";
export { withoutNames } from "./without-names";
