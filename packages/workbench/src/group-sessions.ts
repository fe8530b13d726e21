// A module of its own, so that the importers are fetched only when there are files to group.
export { groupSessions } from "@dreamscope/importers";
