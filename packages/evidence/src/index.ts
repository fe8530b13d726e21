export * from "./link/codec";
export * from "./link/link";
export * from "./view";
