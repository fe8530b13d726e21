import { median } from "../statistics";

/** Milliseconds of processor time on all threads, so that work handed to the collector or a pool still counts. */
export async function timed<Result>(task: () => Promise<Result>): Promise<{ result: Result; time: number }> {
  const before = process.cpuUsage();
  const result = await task();
  const { user, system } = process.cpuUsage(before);
  return { result, time: (user + system) / 1000 };
}

/** The median time of each task. They take turns, so that a busy spell falls on both. */
export async function race(
  rounds: number,
  ours: () => Promise<unknown>,
  baseline: () => Promise<unknown>,
): Promise<[number, number]> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    times[0].push((await timed(ours)).time);
    times[1].push((await timed(baseline)).time);
  }
  return [median(times[0]), median(times[1])];
}

export async function medianTime(rounds: number, task: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) times.push((await timed(task)).time);
  return median(times);
}
