import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError, messageOf } from "@dreamscope/core";
import { getRequestListener } from "@hono/node-server";
import type { App } from "./app";
import { inUrl } from "./guard";

export const LOOPBACK = "127.0.0.1";

export interface Address {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  /** How many of the following ports to try if that one is taken. */
  readonly sparePorts?: number;
}

export interface Listening {
  /** Ends with a slash. */
  readonly url: string;
  close(): Promise<void>;
}

/** An upload may take any time, so only silence ends a connection. */
const SILENCE_MS = 120_000;

const CAUSES: Record<string, string> = {
  EADDRINUSE: "the port is in use; choose another with --port",
  EACCES: "the port is reserved; choose another with --port",
  EADDRNOTAVAIL: "this machine has no such address",
  ENOTFOUND: "the name is unknown",
};

async function bind(server: Server, { host, port, sparePorts = 0 }: Address): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (sparePorts > 0 && (code === "EADDRINUSE" || code === "EACCES")) {
      return bind(server, { host, port: port + 1, sparePorts: sparePorts - 1 });
    }
    throw new InputError(`cannot listen on ${inUrl(host)}:${port}: ${CAUSES[code] ?? messageOf(error)}`);
  }
}

export async function listen(app: App, address: Address): Promise<Listening & { server: Server }> {
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000 }, getRequestListener(app.fetch));
  server.setTimeout(SILENCE_MS);
  await bind(server, address);
  const host = ["0.0.0.0", "::"].includes(address.host) ? LOOPBACK : inUrl(address.host);
  return {
    server,
    url: `http://${host}:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
