import { z } from "zod";
import { EVENT_SCHEMAS, type EventType } from "./event";
import * as field from "./fields";

export type Scalar = "f32" | "f64" | "count" | "i32" | "id" | "flag" | "text" | "value";

/** The structure of an event as plain data, from which a recording derives its packing. */
export type Layout =
  | { readonly kind: Scalar }
  | { readonly kind: "enum"; readonly values: readonly string[] }
  | { readonly kind: "list"; readonly of: Layout }
  | { readonly kind: "struct"; readonly members: readonly LayoutMember[] };

export interface LayoutMember {
  readonly name: string;
  readonly optional: boolean;
  readonly layout: Layout;
}

const SCALARS = new Map<unknown, Scalar>([
  [field.f32, "f32"],
  [field.f64, "f64"],
  [field.count, "count"],
  [field.frame, "count"],
  [field.i32, "i32"],
  [field.guid, "id"],
  [field.cell, "id"],
  [field.bits, "id"],
  [field.flag, "flag"],
  [field.text, "text"],
  [field.fieldValue, "value"],
]);

/** Packed as any other id, and spelled with four digits. */
export const SHORT_ID: Layout = { kind: "id" };

function layoutOf(schema: unknown): Layout {
  if (schema === field.shortId) return SHORT_ID;
  const kind = SCALARS.get(schema);
  if (kind) return { kind };
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return layoutOf(schema.unwrap());
  if (schema instanceof z.ZodEnum) return { kind: "enum", values: schema.options.map(String) };
  if (schema instanceof z.ZodArray) return { kind: "list", of: layoutOf(schema.element) };
  if (schema instanceof z.ZodObject) return { kind: "struct", members: membersOf(schema.shape) };
  throw new TypeError("An event field must be built from the scalars of fields.ts");
}

function membersOf(shape: z.ZodRawShape): LayoutMember[] {
  return Object.entries(shape)
    .filter(([name]) => name !== "type")
    .map(([name, member]) => ({ name, optional: member instanceof z.ZodOptional, layout: layoutOf(member) }));
}

const layouts = new Map<EventType, LayoutMember[]>();

/** Every member but `type`, the envelope's first. */
export function eventLayout(type: EventType): readonly LayoutMember[] {
  const members = layouts.get(type) ?? membersOf(EVENT_SCHEMAS[type].shape);
  layouts.set(type, members);
  return members;
}
