export const TIMELINE_COMMANDS = [];
