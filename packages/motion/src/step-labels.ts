import type { RouteStep } from "@dreamscope/core";

export const STEP_LABELS: Readonly<Record<RouteStep, string>> = {
  "take-packet-velocity": "Take the packet's velocity",
  "derive-velocity": "Derive a velocity from the last packet",
  "cancel-move-to": "Cancel the move-to",
  unstick: "Unstick",
  "clear-queue": "Clear the queue",
  "disarm-leash": "Disarm the leash",
  "notify-teleport": "Tell trackers of the teleport",
  "end-collision-reports": "End collision reports",
  place: "Place the body",
  "write-pose": "Write the packet's pose to the body",
  enqueue: "Enqueue the target",
  "stop-superseded": "Stop: the entity was superseded",
  "arm-leash": "Arm the leash at the body",
  "take-cell": "Take the packet's cell",
  "record-server-position": "Record the server's position and time",
  present: "Copy the body to what is drawn and what collides",
};
