export { type Feed, pipeFeed } from "./live/feed";
export { fileFeed } from "./live/file-feed";
export { LiveSession } from "./live/live-session";
export { socketFeed } from "./live/socket-feed";
export { startLocalServer } from "./local/local-server";
