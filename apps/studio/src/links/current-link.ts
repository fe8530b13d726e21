import type { Link } from "@dreamscope/evidence";
import { view$ } from "../engine/view";
import { comparison$ } from "./comparison";
import { notes$ } from "./notes";
import { pins$ } from "./pins";
import { subject$ } from "./subject";

/** What is on screen, as a link. */
export const currentLink = (): Link => ({
  data: subject$.value?.data ?? {},
  view: view$.value,
  pins: pins$.value,
  notes: notes$.value,
  compare: comparison$.value,
});
