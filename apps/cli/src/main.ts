import { run } from "./program";

// A reader such as `head` may close the pipe early, which is no error. Windows may report it as EOF.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE" && error.code !== "EOF") throw error;
  process.exit();
});

await run(process.argv.slice(2));
