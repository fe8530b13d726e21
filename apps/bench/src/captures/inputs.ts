// Captures of the kinds that people bring: long, crowded, or far-travelled.
import { readFileSync } from "node:fs";
import { LANDBLOCK_SIZE, viewOf } from "@dreamscope/core";
import type { Bytes } from "@dreamscope/importers/capture/testing/bytes";
import * as say from "@dreamscope/importers/capture/testing/messages";
import { gamePacket, Session } from "@dreamscope/importers/capture/testing/session";
import type { FileSink } from "../cache";

const [FILE_HEADER, RECORD_HEADER] = [24, 16];
const LOGIN_REQUEST = 0x10000;
const RUN = 7;
const RUN_SPEED = 4;

/** From metres east and north of landblock 0x2020's corner. */
function spotAt(east: number, north: number): say.Spot {
  const [column, row] = [east, north].map((metres) => Math.floor(metres / LANDBLOCK_SIZE)) as [
    number,
    number,
  ];
  const [x, y] = [east - column * LANDBLOCK_SIZE, north - row * LANDBLOCK_SIZE];
  const index = 8 * Math.floor(x / 24) + Math.floor(y / 24) + 1;
  return {
    cell: (0x20 + column) * 2 ** 24 + (0x20 + row) * 2 ** 16 + index,
    x,
    y,
    z: 50 + Math.sin(east / 40) + Math.cos(north / 30),
  };
}

/** `heading` is in radians, anticlockwise from north. */
function runningAt(
  guid: number,
  { cell = 0, x = 0, y = 0, z = 0 }: say.Spot,
  heading: number,
  stamp: number,
): Bytes {
  const groundedAndUpright = 0x34;
  const pack = say.opcode(0xf748).u32(guid, groundedAndUpright, cell);
  return pack.f32(x, y, z, Math.cos(heading / 2), Math.sin(heading / 2)).u16(1, stamp, 0, 0);
}

/** Writes what the session has sent, and empties it. */
function pour(session: Session, sink: FileSink, isFirst: boolean): void {
  sink.write(session.pcap().subarray(isFirst ? 0 : FILE_HEADER));
  session.sent.length = 0;
}

function loggedInAt(at: say.Spot): Session {
  const player = say.create(say.PLAYER, { name: "Asheron", at, behaviour: 0x8 });
  return new Session().server(0, say.playerCreate(), player).client(0, say.loginComplete());
}

/** A little-endian pcap of Ethernet, several times over, each time after a login request. */
export function writeRepeated(path: string, times: number, sink: FileSink): void {
  const capture = readFileSync(path);
  const view = viewOf(capture);
  const records: number[] = [];
  for (let at = FILE_HEADER; at < capture.length; at += RECORD_HEADER + view.getUint32(at + 8, true))
    records.push(at);
  const secondsAt = (record = FILE_HEADER): number => view.getUint32(record, true);
  const period = secondsAt(records.at(-1)) - secondsAt() + 5;
  const login = new Session().datagram(0, "client", gamePacket(LOGIN_REQUEST)).pcap().subarray(FILE_HEADER);
  sink.write(capture.subarray(0, FILE_HEADER));
  for (let time = 0; time < times; time++) {
    viewOf(login).setUint32(0, secondsAt() - 1, true);
    sink.write(login);
    sink.write(capture.subarray(FILE_HEADER));
    for (const record of records) view.setUint32(record, secondsAt(record) + period, true);
  }
}

/** Every player runs a circle of its own within 96 m, and has a packet to itself each second. */
export function writeTown(players: number, seconds: number, sink: FileSink): void {
  const session = loggedInAt(spotAt(96, 96));
  const runner = (index: number, time: number) => {
    const radius = 15 + ((index * 7919) % 700) / 10;
    const angle = index * 2.399 + (time * RUN_SPEED) / radius;
    return {
      guid: 0x50001000 + index,
      at: spotAt(96 + radius * Math.cos(angle), 96 + radius * Math.sin(angle)),
      angle,
    };
  };
  for (let second = 0; second <= seconds; second++) {
    for (let index = 0; index < players; index++) {
      const time = second + index / players;
      const { guid, at, angle } = runner(index, time);
      if (second > 0) session.server(time, runningAt(guid, at, angle, second));
      else
        session.server(
          time,
          say.create(guid, { name: `Runner ${index}`, at, behaviour: 0x8 }),
          say.movement(guid, RUN, 1),
        );
    }
    pour(session, sink, second === 0);
  }
}

/** The player runs across the world and back. A creature appears each second, takes a few steps and is left behind. */
export function writeTravel(minutes: number, sink: FileSink): void {
  const across = 150 * LANDBLOCK_SIZE;
  const road = (second: number, aside = 0): say.Spot => {
    const lap = Math.floor((second * RUN_SPEED) / across);
    const along = (second * RUN_SPEED) % across;
    return spotAt(lap % 2 ? across - along : along, 96 + aside);
  };
  const creature = (second: number): number => 0x80010000 + second;
  const session = loggedInAt(road(0));
  for (let second = 1; second <= minutes * 60; second++) {
    session.client(second, say.ownPosition(road(second), second));
    session.server(second + 0.1, say.position(say.PLAYER, road(second), { position: second % 0x10000 }));
    session.server(second + 0.2, say.create(creature(second), { at: road(second + 10, 20) }));
    for (let step = 1; step <= 2 && step < second; step++) {
      session.server(
        second + 0.3,
        say.position(creature(second - step), road(second - step + 10, 20 + step), { position: step }),
      );
    }
    pour(session, sink, second === 1);
  }
}
