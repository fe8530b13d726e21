export { startLocalServer } from "./local/local-server";
