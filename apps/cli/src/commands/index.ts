import type { Command } from "commander";

/** By name, in the order of the help. Each loads on demand, so that one command does not pay for the rest. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  open: async () => (await import("./open")).openCommand,
  import: async () => (await import("./import")).importCommand,
  info: async () => (await import("./info")).infoCommand,
  state: async () => (await import("./state")).stateCommand,
  events: async () => (await import("./events")).eventsCommand,
  simulate: async () => (await import("./simulate")).simulateCommand,
  check: async () => (await import("./check")).checkCommand,
  diff: async () => (await import("./diff")).diffCommand,
  sql: async () => (await import("./sql")).sqlCommand,
  export: async () => (await import("./export")).exportCommand,
  probe: async () => (await import("./probe")).probeCommand,
  world: async () => (await import("./world")).worldCommand,
  link: async () => (await import("./link")).linkCommand,
  verify: async () => (await import("./verify")).verifyCommand,
  serve: async () => (await import("./serve")).serveCommand,
  push: async () => (await import("./push")).pushCommand,
};
