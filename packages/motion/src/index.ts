export { chooseArm, isUnrouted, SNAP_FLAGS } from "./classifier";
export { CLIENT_RULES, type ClientRules, clientOf } from "./clients";
export { type Motion, RUN_SPEED, WALK_SPEED } from "./dead-reckoning";
export { explainRoute, possibleOutcomes, type RouteExplanation, type RouteTest } from "./explain";
export {
  type CreateVerdict,
  gateCreate,
  gateDelete,
  gateMovement,
  gatePosition,
  gateUpdate,
  isValidPose,
  type PositionPacket,
  type PositionStamps,
  STAMP_NAMES,
  type Stamps,
} from "./gate";
export { brakeFactor, isFullyConstrained } from "./leash";
export { receiveCommand, receiveMotion, receivePhysicsState, receiveVector } from "./messages";
export {
  bodyDraft,
  createMover,
  type Mover,
  type MoverSpec,
  presenceDraft,
  type Surroundings,
  spawnMover,
  type Terrain,
} from "./mover";
export { FAIL_LIMIT, QUEUE_CAPACITY, STALL_WINDOW_TICKS } from "./queue";
export { receivePosition, runRoute } from "./route";
export {
  planRoute,
  type RouteInputs,
  type RoutePlan,
  routeInputs,
  TELEPORT_HOOK,
} from "./route-plan";
export { PLACEMENT_WRITES, ROUTE_ACTIONS, type RouteActions } from "./route-steps";
export { CAPTURE_ASSUMPTIONS, DEFAULT_SETTINGS, resolveSettings, type Settings } from "./settings";
export { STEP_LABELS } from "./step-labels";
export { isResting, tickMover } from "./tick";
export { GRAVITY, TICK_STAGES, type TickStage } from "./tick-stages";
