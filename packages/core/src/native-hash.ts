interface RunningHash {
  update(bytes: Uint8Array): unknown;
  digest(encoding: "hex"): string;
}

interface Host {
  process?: { getBuiltinModule?(name: "node:crypto"): { createHash(algorithm: string): RunningHash } };
}

/** Node's own SHA-256, which is several times faster than one in WebAssembly. Undefined in a browser. */
export const nativeSha256 = (): RunningHash | undefined =>
  (globalThis as unknown as Host).process?.getBuiltinModule?.("node:crypto").createHash("sha256");
