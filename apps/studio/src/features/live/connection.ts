import { LIVE_PATHS, type LiveStatus } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import { servedUrl } from "../../model/served";

const RETRY_MS = { first: 250, longest: 4000 } as const;

export const socketUrl = (path: string): string => servedUrl(path).replace(/^http/, "ws");

/** The socket on which the server reports the live session. */
export class LiveConnection extends FeatureState {
  /** The latest status of the live session, if the server has one. */
  readonly liveStatus$ = new BehaviorSubject<LiveStatus | null>(null);
  readonly disconnected$ = new BehaviorSubject(false);
  private socket: WebSocket | undefined;

  connect(retryMs: number = RETRY_MS.first): void {
    let wait = retryMs;
    this.socket = new WebSocket(socketUrl(LIVE_PATHS.status));
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      wait = RETRY_MS.first;
      this.disconnected$.next(false);
      this.liveStatus$.next(JSON.parse(data) as LiveStatus);
    };
    this.socket.onclose = () => {
      if (this.liveStatus$.value?.ended || this.signal.aborted) return;
      this.disconnected$.next(true);
      setTimeout(() => this.connect(Math.min(wait * 2, RETRY_MS.longest)), wait);
    };
  }

  /** Tells a server that is stopping that this page has read all that it needs. */
  close(): void {
    this.socket?.close();
  }
}
