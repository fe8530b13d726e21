import { InputError, messageOf } from "@dreamscope/core";
import { folderStore } from "./folder-store";
import { clearStaleParts } from "./part-files";
import type { Store } from "./store";

/** `place` is a folder, or `s3://BUCKET`. Rejects if it cannot be used, so that a mistake shows at the start. */
export async function openStore(place: string, env: NodeJS.ProcessEnv): Promise<Store> {
  const isBucket = place.startsWith("s3://");
  try {
    if (!isBucket && /^\w{2,}:\/\//.test(place)) throw new Error("expected a folder or s3://BUCKET");
    // The S3 client is large, so it is loaded only for a bucket.
    const store = isBucket ? (await import("./s3-store")).s3Store(place, env) : await folderStore(place);
    await store.check();
    clearStaleParts(store.uploadFolder);
    return store;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot be used as a store: ${messageOf((error as Error).cause ?? error)}`, {
      file: place,
    });
  }
}
