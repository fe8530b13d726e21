import { nativeSha256 } from "@dreamscope/core";
import { createCRC32, createSHA256, type IHasher } from "hash-wasm";

export interface Hashes {
  crc32(bytes: Uint8Array): number;
  sha256(bytes: Uint8Array): string;
}

let loading: Promise<Hashes> | undefined;

const digest = (hasher: IHasher, bytes: Uint8Array): string => hasher.init().update(bytes).digest("hex");

function nativeDigest(bytes: Uint8Array): string | undefined {
  const hash = nativeSha256();
  hash?.update(bytes);
  return hash?.digest("hex");
}

export function loadHashes(): Promise<Hashes> {
  loading ??= Promise.all([createCRC32(), createSHA256()]).then(([crc, sha]) => ({
    crc32: (bytes) => Number.parseInt(digest(crc, bytes), 16),
    sha256: (bytes) => nativeDigest(bytes) ?? digest(sha, bytes),
  }));
  return loading;
}

/** A browser's own is several times faster, but a page served by plain HTTP does not get it. */
export async function sha256(bytes: Uint8Array): Promise<string> {
  const native = nativeDigest(bytes);
  if (native) return native;
  if (!globalThis.crypto?.subtle) return (await loadHashes()).sha256(bytes);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
