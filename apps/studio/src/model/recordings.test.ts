import { expect, test, vi } from "vitest";
import { createHost } from "../worker/host";
import type { WorkerApi } from "../worker/protocol";
import { bodyAt, fileOf } from "./testing/events";
import { testStudio } from "./testing/test-studio";

/** A host whose imports of files are shown in part, and then wait to be failed. */
function slowHost() {
  const host = createHost();
  const imports: { fail: (error: Error) => void }[] = [];
  const worker: WorkerApi = {
    ...host,
    async open(handle, request, report) {
      const info = await host.open(handle, request, report);
      if (!request.files) return info;
      report({ kind: "partial", info });
      return new Promise((_, fail) => imports.push({ fail }));
    },
  };
  return { worker, imports };
}

test.each(["is cancelled", "fails"])(
  "an import that %s after it was shown gives back what was open",
  async (end) => {
    const { worker, imports } = slowHost();
    const { studio, openScenario, arrived } = testStudio({ worker });
    const before = await openScenario(120);
    void studio.recordings.open({ files: [await fileOf([bodyAt(0, 1), bodyAt(3, 2)])] });
    await vi.waitFor(() => expect(studio.recording$.value?.manifest.title).toBe("Built"));
    expect((await arrived()).world.entities.size).toBe(1);
    if (end === "fails") imports[0]?.fail(new Error("The disk went away."));
    else studio.recordings.loading$.value?.cancel();
    await vi.waitFor(() => expect(studio.recording$.value?.handle).toBe(before.handle));
    const after = await arrived();
    expect([after.frame, after.world]).toEqual([120, before.world]);
  },
);

test("an answer is asked for once, and is dropped with its recording", async () => {
  const worker = createHost();
  const ask = vi.spyOn(worker, "ask");
  const { studio, openScenario } = testStudio({ worker });
  await openScenario();
  const recording = studio.recording$.value ?? expect.unreachable();
  expect([await studio.query(recording, "frameAt", 2), await studio.query(recording, "frameAt", 2)]).toEqual([
    60, 60,
  ]);
  expect(ask.mock.calls.filter(([, name]) => name === "frameAt")).toHaveLength(1);
  await openScenario();
  expect(studio.queryClient.getQueryCache().getAll()).toEqual([]);
});
