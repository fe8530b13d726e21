export { LOOPBACK } from "./http/listen";
export { refuseIfExposed, startLibrary } from "./library/library-server";
export { type Feed, pipeFeed } from "./live/feed";
export { fileFeed } from "./live/file-feed";
export { LiveSession } from "./live/live-session";
export { socketFeed } from "./live/socket-feed";
export { startLocalServer } from "./local/local-server";
export { openStore } from "./storage/open-store";
export { LARGEST_OBJECT } from "./storage/s3-store";
