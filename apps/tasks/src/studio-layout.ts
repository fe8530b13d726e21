import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import ts from "typescript";

/** The folders of the studio's source that each may import. `main.tsx` counts as `app`. */
const MAY_IMPORT: Record<string, readonly string[]> = {
  app: ["features", "scene", "bindings", "model", "worker", "ui"],
  features: ["scene", "bindings", "model", "worker", "ui"],
  scene: ["bindings", "model", "worker", "ui"],
  bindings: ["model", "worker", "ui"],
  model: ["worker"],
  worker: [],
  ui: [],
};

const WITHOUT_REACT = ["model", "worker"];
const REACT = /^(react|three|radix-ui|lucide-react|@react-three\/)/;

const folderOf = (file: string): string => (file.includes("/") ? (file.split("/")[0] ?? "") : "app");

/** The folder of the feature that holds the file, if one does. */
const featureOf = (file: string): string | undefined => /^features\/[^/]+/.exec(file)?.[0];

function importFault(file: string, target: string): string | undefined {
  const [from, to] = [folderOf(file), folderOf(target)];
  if (from !== to && !MAY_IMPORT[from]?.includes(to)) return `${from} may not import ${to}`;
  const feature = featureOf(target);
  if (!feature || feature === featureOf(file)) return undefined;
  const isEntry = target === `${feature}/index.ts` || target === `${feature}/service.ts`;
  return isEntry ? undefined : "a feature is reached only through its index.ts, or its service.ts";
}

/** Whether importing the module makes a subject or subscribes to something. */
function hasStateAtImport(node: ts.Node): boolean {
  if (ts.isFunctionLike(node) || ts.isClassLike(node)) return false;
  if (ts.isNewExpression(node) && node.expression.getText().endsWith("Subject")) return true;
  if (ts.isCallExpression(node) && node.expression.getText().endsWith(".subscribe")) return true;
  return node.forEachChild(hasStateAtImport) ?? false;
}

/** One cycle for each import that closes one. */
function cyclesIn(imports: readonly (readonly [from: string, to: string])[]): string[] {
  const cycles = new Set<string>();
  const visited = new Set<string>();
  function visit(node: string, path: readonly string[]): void {
    if (path.includes(node)) cycles.add([...path.slice(path.indexOf(node)), node].join(" → "));
    if (visited.has(node)) return;
    visited.add(node);
    for (const [from, to] of imports) if (from === node) visit(to, [...path, node]);
  }
  for (const [from] of imports) visit(from, []);
  return [...cycles].map((cycle) => `imports form a cycle: ${cycle}`);
}

/** What breaks the layout of the studio's source, which is in `source`. Imports of types count too. */
export function studioLayoutFaults(source: string): string[] {
  const files = readdirSync(source, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll(sep, "/"))
    .filter((name) => /\.tsx?$/.test(name) && !/\.test\.tsx?$|\/testing\//.test(name))
    .sort();
  const faults: string[] = [];
  const imports: [string, string][] = [];
  for (const file of files) {
    const text = readFileSync(join(source, file), "utf8");
    if (!MAY_IMPORT[folderOf(file)])
      faults.push(`${file}: the table of the studio's folders lacks its folder`);
    if (hasStateAtImport(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true)))
      faults.push(`${file}: a subject or a subscription belongs to an instance, not to a module`);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (WITHOUT_REACT.includes(folderOf(file)) && REACT.test(fileName))
        faults.push(`${file} imports "${fileName}": ${folderOf(file)} must run without a page`);
      if (!fileName.startsWith(".")) continue;
      const path = posix.join(posix.dirname(file), fileName);
      const target =
        [`${path}.ts`, `${path}.tsx`, posix.join(path, "index.ts")].find((each) => files.includes(each)) ??
        path;
      const fault = importFault(file, target);
      if (fault) faults.push(`${file} imports "${fileName}": ${fault}`);
      imports.push([file, target]);
    }
  }
  const betweenFeatures = imports.flatMap(([file, target]) => {
    const [from, to] = [featureOf(file), featureOf(target)];
    return from && to && from !== to ? [[from, to] as const] : [];
  });
  return [...faults, ...cyclesIn(imports), ...cyclesIn(betweenFeatures)];
}
