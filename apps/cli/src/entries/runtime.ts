// `dreamscope/runtime`. Every export is a promise to programs written against a release.
export * from "@dreamscope/runtime";
