// A link is `name=value` fields in a URL's fragment, which no server sees. Each field is read on its own, so
// one bad field costs only itself. It opens with its version and closes with a checksum, by which a cut or
// altered link is noticed. One typed by hand needs neither. The checksum is no signature: hashes and pins
// carry the proof.
import { InputError, valueAt } from "@dreamscope/core";
import { checksumOf } from "./checksum";
import { FIELDS, type Field } from "./fields";
import { type Comparison, EMPTY_LINK, type Link } from "./link";

const LINK_VERSION = 1;

type Pair = [name: string, value: string];
type Tree = Record<string, unknown>;

export interface DecodedLink {
  readonly link: Link;
  readonly problems: string[];
}

/** Leaves nothing that Markdown or a chat tool would take for the end of the URL. */
const serialisePairs = (pairs: Pair[]): string =>
  new URLSearchParams(pairs).toString().replaceAll("*", "%2A").replaceAll("%2C", ",").replaceAll("%3A", ":");

function pairsOf({ name, path, holds, serialiser }: Field, link: Link): Pair[] {
  const value = valueAt(link, path);
  if (value === undefined) return [];
  if (holds === "list") return (value as unknown[]).map((member) => [name, serialiser.write(member)]);
  if (holds === "table") {
    return Object.entries(value as Tree).map(([key, member]) => [`${name}.${key}`, serialiser.write(member)]);
  }
  const isDefault = name !== "frame" && value === valueAt(EMPTY_LINK, path);
  return isDefault ? [] : [[name, serialiser.write(value)]];
}

/** The fragment, without its `#`. */
export function encodeLink(link: Link): string {
  const body = serialisePairs([
    ["v", String(LINK_VERSION)],
    ...FIELDS.flatMap((field) => pairsOf(field, link)),
  ]);
  return `${body}&sum=${checksumOf(body)}`;
}

/** The whole link, for the studio that is served at `base`. */
export const linkUrl = (link: Link, base: string): string =>
  `${base.replace(/#.*/s, "")}#${encodeLink(link)}`;

const fieldNamed = (name: string): Field | undefined =>
  FIELDS.find((field) => (field.holds === "table" ? name.startsWith(`${field.name}.`) : name === field.name));

function store(root: Tree, field: Field, name: string, value: unknown): void {
  const keys = field.path.split(".");
  const last = keys.pop() as string;
  let parent = root;
  for (const key of keys) {
    parent[key] ??= {};
    parent = parent[key] as Tree;
  }
  if (field.holds === "one") parent[last] = value;
  else if (field.holds === "list") {
    parent[last] ??= [];
    (parent[last] as unknown[]).push(value);
  } else {
    // Defined, not assigned: the key may be `__proto__`.
    const key = name.slice(field.name.length + 1);
    Object.defineProperty(parent[last], key, { value, enumerable: true, writable: true, configurable: true });
  }
}

const shown = (text: string): string => JSON.stringify(text.length > 24 ? `${text.slice(0, 24)}…` : text);

/** The fields that can be trusted to be whole, and what is wrong with the link's two ends. */
function unwrap(pairs: Pair[]): { fields: Pair[]; problems: string[] } {
  const version = pairs.find(([name]) => name === "v")?.[1];
  const sum = pairs.find(([name]) => name === "sum")?.[1];
  const body = pairs.filter(([name]) => name !== "sum");
  const fields = body.filter(([name]) => name !== "v");
  const problems: string[] = [];
  if (Number(version) > LINK_VERSION) {
    problems.push(
      `The link is of version ${Number(version)}, newer than the version ${LINK_VERSION} that this Dreamscope reads. Update Dreamscope to see all of it.`,
    );
  } else if (version !== undefined && sum === undefined) {
    const last = fields.at(-1)?.[0];
    problems.push(
      `The link is cut short${last ? ` in or after its ${shown(last)} field` : ""}. Copy it again, whole.`,
    );
    if (last?.endsWith("slice") || last?.endsWith("url") || ["pin", "polygons", "query"].includes(last ?? ""))
      fields.pop();
  } else if (sum !== undefined && sum !== checksumOf(serialisePairs(body))) {
    problems.push(
      sum.length < checksumOf("").length
        ? "The link is cut short in its closing checksum. Copy it again, whole."
        : "The link was changed after it was made: its checksum does not match.",
    );
  }
  return { fields, problems };
}

/** A mangled link can have thousands of bad fields, and the first few tell the story. */
const MOST_PROBLEMS = 8;

/** Never throws: it gives what could be read, and says what could not. */
export function decodeLink(urlOrFragment: string): DecodedLink {
  const fragment = urlOrFragment.slice(urlOrFragment.indexOf("#") + 1).trim();
  const { fields, problems } = unwrap([...new URLSearchParams(fragment.replaceAll("&amp;", "&"))]);
  const root = structuredClone(EMPTY_LINK) as Link & Tree;
  for (const [name, text] of fields) {
    const field = fieldNamed(name);
    try {
      if (!field) throw new InputError("this version has no such field");
      store(root, field, name, field.serialiser.read(text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (problems.length < MOST_PROBLEMS) {
        problems.push(`The link's ${shown(name)} field was left out: ${error.message}.`);
      }
    }
  }
  if (root.query && root.query.sql === undefined) {
    problems.push("The link has a query's result, but not the query.");
    Object.assign(root, { query: undefined });
  }
  const compare: Partial<Comparison> | undefined = root.compare;
  if (!compare) return { link: root, problems };
  return {
    link: { ...root, compare: { data: {}, alignment: { mode: "auto" }, matches: [], ...compare } },
    problems,
  };
}

/** Whether the text is meant as an evidence link, however damaged, and not as a file or a plain URL. */
export const isLink = (text: string): boolean =>
  /#(v=\d+(&|$)|(.*&)?(id|url|scenario|slice)=.*&sum=)/.test(text);
