import { exitOnFailedOutput } from "./output";
import { run } from "./program";

process.stdout.on("error", exitOnFailedOutput);
// There is nowhere to report this, and an uncaught error would exit 1, which means a finding.
process.stderr.on("error", () => {});

await run(process.argv.slice(2));
