import { bytesSource } from "@dreamscope/recording";
import { expect, it } from "vitest";
import { localServer } from "../testing/local";
import { send } from "../testing/requests";

const gameFiles = {
  portal: bytesSource(Buffer.from("the portal file")),
  cell: bytesSource(Buffer.from("the cell file")),
};
const folderIn = async (url: string) =>
  /name="dreamscope-game-data" content="(.*?)"/.exec((await send(url)).text)?.[1];

it("offers the game's two files by range, at a path that its page gives", async () => {
  const { url } = await localServer({ gameFiles });
  const folder = url + (await folderIn(url));
  const headers = { Range: "bytes=4-7", "Sec-Fetch-Site": "same-origin" };
  expect(await send(`${folder}cell`, { headers })).toMatchObject({ status: 206, text: "cell" });
  expect(await send(`${folder}portal`, { headers })).toMatchObject({ status: 206, text: "port" });
  expect((await send(`${folder}other`)).status).toBe(404);
});

it("refuses them to any other page, and has no such path without them", async () => {
  const { url } = await localServer({ gameFiles });
  const cell = `${url}${await folderIn(url)}cell`;
  for (const headers of [{ Origin: "http://localhost:1" }, { "Sec-Fetch-Site": "same-site" }])
    expect((await send(cell, { headers })).status).toBe(403);
  expect(await folderIn((await localServer()).url)).toBeUndefined();
});
