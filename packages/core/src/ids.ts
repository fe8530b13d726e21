declare const brand: unique symbol;
type Branded<Name extends string> = number & { readonly [brand]: Name };

/** A server object id. 0 means none. */
export type Guid = Branded<"Guid">;
/** `0xXXYYCCCC`: landblock column, landblock row and cell index. 0 means no cell, or an unknown one. */
export type CellId = Branded<"CellId">;
/** A frame of a recording, from 0. */
export type Frame = Branded<"Frame">;

export const toGuid = (value: number): Guid => (value >>> 0) as Guid;
export const toCellId = (value: number): CellId => (value >>> 0) as CellId;
export const toFrame = (value: number): Frame => value as Frame;

export const NO_GUID = toGuid(0);
export const NO_CELL = toCellId(0);

export const isPlayerGuid = (guid: Guid): boolean => guid >>> 28 === 0x5;

/** As acdream's logs spell an id, such as `0x5000000A`. */
export function formatId(id: number, digits = 8): string {
  return `0x${id.toString(16).toUpperCase().padStart(digits, "0")}`;
}

export const formatPolygonId = (id: number): string => formatId(id, 4);

/** Reads up to eight hex digits in either case, with or without `0x`. */
export function parseId(text: string): number | undefined {
  return /^(0x)?[0-9a-f]{1,8}$/i.test(text) ? Number.parseInt(text, 16) : undefined;
}
