export { cellOf, QueryError, type QueryResult, type RunQuery } from "./query";
export { checkFromQuery, checkIdOf, type QueryFile } from "./query-check";
export { READY_QUERIES } from "./ready-queries";
export { SCHEMA } from "./tables/schema";
export type { TableSource } from "./tables/table";
export { TABLES } from "./tables/tables";
