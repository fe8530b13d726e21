import { wrap } from "comlink";
import { animationFrames, fromEvent, map } from "rxjs";
import type { Environment } from "../model/studio";
import type { WorkerApi } from "../worker/protocol";
import StudioWorker from "./worker?worker";

export const browserEnvironment = (): Environment => ({
  worker: wrap<WorkerApi>(new StudioWorker()),
  // Even naming `localStorage` throws where the browser denies it.
  storage: {
    getItem: (key) => localStorage.getItem(key),
    setItem: (key, value) => localStorage.setItem(key, value),
    changedKeys$: fromEvent<StorageEvent>(window, "storage").pipe(map(({ key }) => key)),
  },
  displayFrames$: animationFrames().pipe(map(({ elapsed }) => elapsed)),
  theme: matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark",
});
