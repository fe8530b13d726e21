import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CreateBucketCommand } from "@aws-sdk/client-s3";
import { onTestFinished, vi } from "vitest";
import { createClient } from "../storage/s3-client";

async function listening(onConnection?: (socket: Socket) => void) {
  const server = createServer(onConnection);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: (server.address() as AddressInfo).port };
}

/** A proxy to the store that a test can cut off and restore. */
async function lineTo(port: number) {
  const sockets = new Set<Socket>();
  let isCut = false;
  const line = await listening((near) => {
    if (isCut) return void near.destroy();
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}).setNoDelay());
    near.pipe(far).pipe(near);
  });
  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
    return () => {
      isCut = false;
    };
  }
  onTestFinished(() => {
    cut();
    line.server.close();
  });
  return { port: line.port, cut };
}

export async function startMinio() {
  const { server, port } = await listening();
  await once(server.close(), "close");
  const folder = mkdtempSync(join(tmpdir(), "dreamscope-minio-"));
  const keys = { accessKeyId: "dreamscope", secretAccessKey: randomUUID() };
  const child = spawn(
    "minio",
    ["server", join(folder, "data"), "--address", `127.0.0.1:${port}`, "--certs-dir", join(folder, "certs")],
    {
      stdio: "ignore",
      env: {
        PATH: process.env.PATH,
        HOME: folder,
        MINIO_UPDATE: "off",
        MINIO_BROWSER: "off",
        MINIO_ROOT_USER: keys.accessKeyId,
        MINIO_ROOT_PASSWORD: keys.secretAccessKey,
      },
    },
  );
  const exited = once(child, "exit");
  const envFor = (to: number) => ({
    AWS_ACCESS_KEY_ID: keys.accessKeyId,
    AWS_SECRET_ACCESS_KEY: keys.secretAccessKey,
    AWS_ENDPOINT_URL: `http://127.0.0.1:${to}`,
  });
  const client = createClient("s3://any", envFor(port));
  return {
    async newBucket() {
      const bucket = randomUUID();
      await vi.waitFor(() => client.send(new CreateBucketCommand({ Bucket: bucket })), {
        timeout: 60_000,
        interval: 200,
      });
      const line = await lineTo(port);
      return { place: `s3://${bucket}/team`, env: envFor(line.port), breakDown: line.cut };
    },
    async stop() {
      child.kill("SIGKILL");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
