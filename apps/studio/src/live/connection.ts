import { LIVE_PATHS, type LiveStatus } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { servedUrl } from "./served";

/** The last word from the live session, if the server has one. */
export const liveStatus$ = new BehaviorSubject<LiveStatus | null>(null);
export const disconnected$ = new BehaviorSubject(false);

const RETRY_MS = { first: 250, longest: 4000 } as const;

export const socketUrl = (path: string): string => servedUrl(path).replace(/^http/, "ws");

let socket: WebSocket | undefined;

export function connect(retryMs: number = RETRY_MS.first): void {
  let wait = retryMs;
  socket = new WebSocket(socketUrl(LIVE_PATHS.status));
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    wait = RETRY_MS.first;
    disconnected$.next(false);
    liveStatus$.next(JSON.parse(data) as LiveStatus);
  };
  socket.onclose = () => {
    if (liveStatus$.value?.ended) return;
    disconnected$.next(true);
    setTimeout(() => connect(Math.min(wait * 2, RETRY_MS.longest)), wait);
  };
}

/** Tells a server that is stopping that this page has read all that it needs. */
export const hangUp = (): void => socket?.close();
