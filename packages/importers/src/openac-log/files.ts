// The launcher's folder for a session: client.log, the older client.log.1 and so on, and files that are no logs.

const LOG_NAME = /^(.*\.log)(?:\.(\d{1,4}))?(?:\.gz)?$/is;

export const OPENAC_LOG_HINT =
  "Set OPENAC_POSITION_LOG=1, OPENAC_PROBE_OBJECTS=1 and OPENAC_MOTION_LOG=1 where OpenAC's launcher is started, and play again.";

export const isClientLogName = (name: string): boolean =>
  /(^|[\\/])client\.log(\.\d{1,4})?(\.gz)?$/i.test(name);

/** A higher number is an older file. */
export function rotationOf(name: string): { series: string; order: number } | undefined {
  const [, series, number = "0"] = LOG_NAME.exec(name) ?? [];
  return series === undefined ? undefined : { series, order: -Number(number) };
}

/** Whether the launcher writes such a file beside that log. */
export function liesBesideLog(name: string, log: string): boolean {
  const folder = log.replace(/[^\\/]*$/, "");
  return (
    name.startsWith(folder) &&
    /^(session\.json$|status\.jsonl(\.\d+)?$|plugins[\\/])/i.test(name.slice(folder.length))
  );
}
