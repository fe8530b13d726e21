import { describeIssue, enforceLimit, InputError, messageOf } from "@dreamscope/core";
import { z } from "zod";
import { didYouMean } from "../did-you-mean";
import { requireFilter } from "../filter/filter";
import { BUILT_IN_REGISTER, type KnownDivergence, type Register } from "./divergences";
import { CHECKS } from "./index";

const oneOrMore = (what: string) =>
  z.union([z.string().min(1), z.array(z.string().min(1)).min(1)], { error: `expected ${what}, or a list` });

const entrySchema = z.strictObject({
  id: z.union([z.string().min(1), z.int().transform(String)], { error: 'expected an ID such as "AP-87"' }),
  checks: oneOrMore('a check such as "leash/arm-count" or "leash/*"'),
  entities: oneOrMore('a GUID or a filter such as "kind:projectile"').optional(),
  reason: z.string({ error: "expected the reason for the divergence" }).min(1),
});

const registerSchema = z.strictObject({
  builtIn: z.boolean().default(true),
  divergences: z.array(entrySchema, { error: "expected a list of { id, checks, entities, reason }" }),
});

/** A final `*` stands for any ending. */
const isMeant = (id: string, pattern: string): boolean =>
  pattern.endsWith("*") ? id.startsWith(pattern.slice(0, -1)) : id === pattern;

export function checksMeant(
  pattern: string,
  where?: InputError["where"],
  ids = CHECKS.map(({ id }) => id),
): string[] {
  const meant = ids.filter((id) => isMeant(id, pattern));
  if (meant.length === 0)
    throw new InputError(`"${pattern}" is not a check.${didYouMean(pattern, ids)}`, where);
  return meant;
}

function toDivergence(entry: z.output<typeof entrySchema>, file: string): KnownDivergence {
  const where = { file, place: `entry ${entry.id}` };
  const patterns = [entry.checks].flat();
  // A team's queries are not run every time, so a register may name any.
  for (const pattern of patterns) if (!pattern.startsWith("sql/")) checksMeant(pattern, where);
  const selectors = [entry.entities ?? "*"].flat();
  const filters = selectors.includes("*") ? undefined : selectors.map((text) => requireFilter(text, where));
  return {
    id: entry.id,
    reason: entry.reason,
    builtIn: false,
    explains(check, { guid }, world) {
      if (!patterns.some((pattern) => isMeant(check, pattern))) return false;
      if (!filters) return true;
      const entity = guid ? (world.entities.get(guid) ?? { guid }) : undefined;
      return entity !== undefined && filters.some((filter) => filter.matchesEntity(entity, world));
    },
  };
}

function parseJson(text: string, file: string): unknown {
  enforceLimit("documentBytes", text.length, { file });
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new InputError(`a register must be JSON: ${messageOf(error)}`, { file });
  }
}

/** The file's entries, then the built-in ones that it neither replaces nor turns off. */
export function parseRegister(text: string, file: string): Register {
  const json = parseJson(text, file);
  const parsed = registerSchema.safeParse(Array.isArray(json) ? { divergences: json } : json);
  if (!parsed.success) throw new InputError(describeIssue(parsed.error), { file });
  const ids = new Set<string>();
  for (const { id } of parsed.data.divergences) {
    if (ids.has(id)) throw new InputError(`two entries have the ID "${id}"`, { file });
    ids.add(id);
  }
  return [
    ...parsed.data.divergences.map((entry) => toDivergence(entry, file)),
    ...BUILT_IN_REGISTER.filter(({ id }) => parsed.data.builtIn && !ids.has(id)),
  ];
}
