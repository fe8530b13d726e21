// What programs and scripts can rely on. A line may be added to the snapshot; none may go or change its meaning.
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import ts from "typescript";
import { expect, test } from "vitest";
import { COMMANDS } from "./commands";
import { withImportOptions } from "./import-options";

const commands = await Promise.all(Object.values(COMMANDS).map((load) => load()));

const file = (path: string) => fileURLToPath(new URL(path, import.meta.url));

function describeEntry(program: ts.Program, path: string) {
  const checker = program.getTypeChecker();
  const describeType = (type: ts.Type) =>
    checker.typeToString(
      type,
      undefined,
      ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope | ts.TypeFormatFlags.NoTruncation,
    );
  // An inferred type can fill pages, and the event log's schema already holds those of the events.
  const brief = (type: ts.Type) =>
    describeType(type)
      .replace(/Readonly<\{.*\}>/, "…")
      .replace(/"[^"]*"( \| "[^"]*")+/g, (union) => union.split(" | ").sort().join(" | "));
  const isOurs = (symbol: ts.Symbol) =>
    symbol.declarations?.some((each) => !each.getSourceFile().fileName.includes("node_modules")) &&
    !symbol.name.startsWith("__");
  const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
  return exports
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (symbol.flags & (ts.SymbolFlags.Function | ts.SymbolFlags.Variable))
        return `${exported.name}: ${brief(checker.getTypeOfSymbol(symbol))}`;
      const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isOurs);
      return [
        `${symbol.flags & ts.SymbolFlags.Class ? "class" : "type"} ${exported.name}`,
        ...members
          .map(
            (member) =>
              `  ${member.name}${member.flags & ts.SymbolFlags.Optional ? "?" : ""}: ${brief(checker.getTypeOfSymbol(member))}`,
          )
          .sort(),
      ];
    });
}

function describeCommands() {
  const importing = withImportOptions(new Command("(import options)"));
  const flagsOf = (command: Command) => command.options.map(({ flags }) => flags);
  const imports = (command: Command) =>
    command !== importing && flagsOf(importing).every((flags) => flagsOf(command).includes(flags));
  return [...commands, importing].flatMap((command) => [
    `dreamscope ${command.name()} ${command.usage()}${imports(command) ? " (import options)" : ""}`,
    ...command.options
      .filter((option) => !(imports(command) && flagsOf(importing).includes(option.flags)))
      .map(({ flags, argChoices }) => `  ${flags}${argChoices ? ` (${argChoices.join(", ")})` : ""}`),
  ]);
}

test("the exports, commands and flags are those of the snapshot", async () => {
  const entries = ["runtime", "recording"].map((name) => ({ name, path: file(`./entries/${name}.ts`) }));
  const { options } = ts.getParsedCommandLineOfConfigFile(
    file("../tsconfig.json"),
    {},
    { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} },
  );
  const program = ts.createProgram(
    entries.map(({ path }) => path),
    options,
  );
  const parts = [
    ...entries.map(({ name, path }) => [`# dreamscope/${name}`, ...describeEntry(program, path)]),
    ["# The command", ...describeCommands()],
  ];
  await expect(`${parts.map((part) => part.join("\n")).join("\n\n")}\n`).toMatchFileSnapshot(
    "../public-api.txt",
  );
});

test("each command is listed under its own name", () => {
  expect(commands.map((command) => command.name())).toEqual(Object.keys(COMMANDS));
});

test.each(commands.map((command) => [command.name(), command]))(
  "the help of %s has an example",
  (name, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Examples?:\\n.*dreamscope ${name} `));
  },
);
