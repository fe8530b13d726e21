import { ENVELOPE, EVENT_TYPES, eventLayout } from "@dreamscope/core";
import { expect, it } from "vitest";
import { withEnvelope } from "./envelope";

it.each(EVENT_TYPES)("keeps every field of a %s event", (type) => {
  const own = eventLayout(type).filter(({ name }) => !ENVELOPE.includes(name));
  const draft = { type, ...Object.fromEntries(own.map(({ name }) => [name, name])) };
  const moment = { frame: 1, time: 2, record: 3, file: { source: 4 } };
  expect(withEnvelope(draft as never, "modelled", moment as never)).toEqual({
    ...draft,
    ...{ frame: 1, time: 2, record: 3, source: 4, provenance: "modelled" },
  });
});
