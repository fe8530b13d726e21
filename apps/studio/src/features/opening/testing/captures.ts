import * as say from "@dreamscope/importers/capture/testing/messages";
import { Session } from "@dreamscope/importers/capture/testing/session";
import type { NamedFile } from "../../../worker/protocol";

export const [RUNNER, WATCHER] = [say.PLAYER, 0x5000000b];

export const namedFile = (name: string, content: Uint8Array | string): NamedFile => ({
  name,
  file: new Blob([typeof content === "string" ? content : content.slice()]),
});

/** The runner reports three places. The watcher hears of the first after 40 ms, and of the last after 120 ms. */
export function twoClients(): Uint8Array {
  const runner = Session.loggedIn({ clientPort: 1001 }, { guid: RUNNER, name: "Runner" });
  for (const second of [1, 2, 3]) runner.client(second, say.ownPosition({ x: 10 + second }, second));
  const watcher = Session.loggedIn({ clientPort: 1002 }, { guid: WATCHER, name: "Watcher", seconds: 0.1 })
    .server(0.2, say.create(RUNNER, { name: "Runner", at: {}, behaviour: 0x8 }))
    .server(1.04, say.position(RUNNER, { x: 11 }, { position: 1 }))
    .server(3.12, say.position(RUNNER, { x: 13 }, { position: 2 }));
  return Session.merged(runner.until(4), watcher.until(4)).pcap();
}

/** Three drudges, 30 m from the player, each get a packet in frame 30, and another in frame 60. */
export function threeDrudges(): Uint8Array {
  const drudges = [0, 1, 2].map((index) => say.DRUDGE + index);
  const session = Session.loggedIn().server(
    0.25,
    ...drudges.map((guid) => say.create(guid, { name: "Drudge", at: { x: 40 } })),
  );
  for (const second of [1, 2])
    session.server(
      second,
      ...drudges.map((guid) => say.position(guid, { x: 40 + second }, { position: second })),
    );
  return session.until(3).pcap();
}
