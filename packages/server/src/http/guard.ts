// A page on another site can send requests to a local port, or point its own name at this address. The first
// shows in `Origin`, the second in `Host`.
import { hostname, networkInterfaces } from "node:os";
import { Refusal } from "./refusal";

export interface Audience {
  /** The address that the server is bound to. */
  readonly host: string;
  /** Further names that it is reached by. */
  readonly allowedHosts?: readonly string[];
}

/** Throws a `Refusal` unless the request is addressed to this server, and from its own page if from any. */
export type Guard = (host: string | undefined, origin: string | undefined) => void;

export const inUrl = (host: string): string => (/^[\da-f.]*:.*:/i.test(host) ? `[${host}]` : host);

function nameOf(host: string): string | undefined {
  const url = `http://${inUrl(host)}`;
  return /^[\w.:[\]-]+$/.test(host) && URL.canParse(url) ? new URL(url).hostname : undefined;
}

export const isLoopback = (host: string): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(nameOf(host) ?? "");

const ownNames = (): string[] => [
  hostname(),
  ...Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address)),
];

export function createGuard({ host: bound, allowedHosts = [] }: Audience): Guard {
  const names = new Set([bound, ...allowedHosts, ...(isLoopback(bound) ? [] : ownNames())].map(nameOf));
  names.delete(undefined);
  // A proxy may put its own address in `Host`, and the page's origin is then one of the stated names.
  const origins = new Set(allowedHosts.map((name) => `https://${name}`));
  // Parsing a name is a fair share of a small range read, and the next request most likely has the same.
  let lastAccepted: string | undefined;
  return (host = "", origin) => {
    if (host !== lastAccepted && !isLoopback(host) && !names.has(nameOf(host))) {
      throw new Refusal(403, "This server does not answer to that host name.");
    }
    lastAccepted = host;
    if (origin === undefined || origins.has(origin)) return;
    if (origin !== `http://${host}` && origin !== `https://${host}`) {
      throw new Refusal(403, "This server takes no requests from pages of another origin.");
    }
  };
}
