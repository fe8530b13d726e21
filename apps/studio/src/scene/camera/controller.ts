// The camera lives in float64 world metres. `view$.camera` is its record: a gesture writes there when it ends,
// and a camera that arrives there from a link or the history is taken up.

import { length, type Place, subtract, type Vec3, vec } from "@dreamscope/core";
import type { Camera } from "@dreamscope/evidence";
import { MOUSE, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Studio } from "../../model/studio";
import type { SceneContext } from "../context";
import {
  everythingOn,
  type Framing,
  framingOf,
  openingDirection,
  selectionOn,
  subjectFraming,
  USUAL_DIRECTION,
} from "./framing";
import { FIELD_OF_VIEW, type Projection, type Shot } from "./projection";
import type { CameraRequest } from "./requests";

/** A hair south of straight down, which keeps north up. */
const OVERHEAD = vec(0, -1e-5, 1);
const STEP = { radians: Math.PI / 12, pixels: 60, zoom: 0.8 };
const DISTANCES = { minDistance: 0.02, maxDistance: 20_000 };

const rounded = ({ x, y, z }: Vec3): Vec3 => vec(+x.toFixed(4), +y.toFixed(4), +z.toFixed(4));

export class CameraController {
  private readonly eye = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly controls: OrbitControls;
  private mode: Camera["mode"] = "follow";
  private recorded: Camera | undefined;
  private unplaced = true;
  /** The selection that was last brought into view. */
  private framedEntity: number | undefined;
  private context: SceneContext | undefined;
  /** Whether the distance is the user's, and not the one that suits the subject. */
  private userDistance = false;
  private followed: Vec3 | undefined;
  /** The direction to go back to from the top. */
  private lastDirection = USUAL_DIRECTION;

  constructor(
    private readonly studio: Studio,
    private readonly element: HTMLElement,
    private readonly redraw: () => void,
  ) {
    this.eye.up.set(0, 0, 1);
    this.eye.position.copy(USUAL_DIRECTION).multiplyScalar(30);
    this.controls = Object.assign(new OrbitControls(this.eye, element), DISTANCES);
    let moved = false;
    this.controls.addEventListener("start", () => {
      moved = false;
    });
    this.controls.addEventListener("change", () => {
      moved = true;
      this.userDistance = true;
      this.leaveIfPanned();
      redraw();
    });
    this.controls.addEventListener("end", () => moved && this.record());
  }

  dispose(): void {
    this.controls.dispose();
  }

  /** Where the camera is for this picture. `last` is the projection of the picture before. */
  aim(context: SceneContext, last: Projection | undefined): Shot {
    const before = this.context?.recording.handle === context.recording.handle ? this.context : undefined;
    this.context = context;
    const { camera } = context.view;
    const arrived = (camera !== this.recorded || !before) && this.adopt(camera, before !== undefined);
    const followed = this.mode === "follow" ? subjectFraming(context) : undefined;
    this.followed = undefined;
    if (followed) {
      this.place(this.userDistance ? { ...followed, distance: this.distance } : followed);
      this.followed = followed.target;
    } else if (!arrived && this.needsFraming(context, before, last)) {
      const subject = subjectFraming(context);
      const framing = subject ?? framingOf(context, everythingOn(context), this.aspect);
      if (framing)
        this.place(subject && this.userDistance ? { ...subject, distance: this.distance } : framing);
      if (framing && before && this.mode !== "follow") this.record();
    }
    this.framedEntity = context.selected ? context.view.entity : context.view.entity && this.framedEntity;
    return {
      eye: this.eye.position.clone(),
      target: this.controls.target.clone(),
      flat: this.mode === "top",
    };
  }

  handle(request: CameraRequest, context: SceneContext): void {
    const { controls } = this;
    if (request.kind === "zoom") controls.dollyIn(STEP.zoom ** request.steps);
    else if (request.kind === "turn" && this.mode !== "top") {
      controls.rotateLeft(-request.right * STEP.radians);
      controls.rotateUp(request.up * STEP.radians);
    } else if (request.kind === "turn" || request.kind === "pan") {
      controls.pan(-request.right * STEP.pixels, request.up * STEP.pixels);
    } else if (request.kind === "mode") this.switchTo(request.mode);
    else if (request.kind === "frame") this.frame(context, request.places, request.from);
    else this.frame(context, everythingOn(context));
    this.record();
    this.redraw();
  }

  private get distance(): number {
    return this.eye.position.distanceTo(this.controls.target);
  }

  private get direction(): Vector3 {
    return this.eye.position.clone().sub(this.controls.target).normalize();
  }

  private get aspect(): number {
    return this.element.clientWidth / this.element.clientHeight || 1;
  }

  /** Says whether the camera named its own place. */
  private adopt(camera: Camera, sameRecording: boolean): boolean {
    const { eye, target } = camera;
    this.recorded = camera;
    this.setMode(camera.mode);
    const offset = eye && target && subtract(eye, target);
    const distance = offset ? length(offset) : 0;
    this.userDistance = distance > 0 && Number.isFinite(distance);
    this.unplaced = !this.userDistance;
    if (!sameRecording) this.lastDirection = USUAL_DIRECTION;
    const direction =
      this.mode === "top" ? OVERHEAD : this.userDistance ? offset : openingDirection(this.context);
    this.place(
      { target: target ?? this.controls.target, distance: this.userDistance ? distance : 30 },
      direction,
    );
    return this.userDistance;
  }

  /** Whether the camera has yet to be put anywhere, or what it should show is somewhere else. */
  private needsFraming(
    context: SceneContext,
    before: SceneContext | undefined,
    last: Projection | undefined,
  ): boolean {
    if (!context.home) return false;
    if (this.unplaced) {
      this.unplaced = false;
      return true;
    }
    if (before?.home && before.space !== context.space) return true;
    if (!context.selected || context.view.entity === this.framedEntity) return false;
    return last !== undefined && !last.contains(last.toPixel(last.toScene(context.selected.place)));
  }

  private frame(context: SceneContext, given: readonly Place[] | undefined, from?: Vec3): void {
    const selection = given ?? selectionOn(context);
    const staysOnSubject = !given && !context.view.polygon && !context.view.probe ? this.followed : undefined;
    const framing = framingOf(
      context,
      selection.length > 0 ? selection : everythingOn(context),
      this.aspect,
      staysOnSubject,
    );
    if (!framing) return;
    if (from || (this.followed && !staysOnSubject)) this.setMode("orbit");
    this.place(framing, from);
    this.userDistance = true;
  }

  private switchTo(mode: Camera["mode"]): void {
    if (this.mode !== "top") this.lastDirection = this.direction;
    this.setMode(mode);
    this.place(
      { target: this.controls.target, distance: this.distance },
      mode === "top" ? OVERHEAD : this.lastDirection,
    );
  }

  private setMode(mode: Camera["mode"]): void {
    const { controls } = this;
    const flat = mode === "top";
    this.mode = mode;
    this.followed = undefined;
    controls.enableRotate = !flat;
    controls.zoomToCursor = mode !== "follow";
    controls.mouseButtons.LEFT = flat ? MOUSE.PAN : MOUSE.ROTATE;
    controls.touches.ONE = flat ? TOUCH.PAN : TOUCH.ROTATE;
  }

  private leaveIfPanned(): void {
    if (this.followed && this.controls.target.distanceTo(this.followed) > 1e-6) this.setMode("orbit");
  }

  private place({ target, distance }: Framing, direction: Vec3 = this.direction): void {
    this.controls.target.copy(target);
    this.eye.position.copy(new Vector3().copy(direction).setLength(distance).add(this.controls.target));
    this.eye.lookAt(this.controls.target);
    this.eye.updateMatrixWorld();
  }

  private record(): void {
    this.userDistance = true;
    this.unplaced = false;
    this.recorded = {
      mode: this.mode,
      eye: rounded(this.eye.position),
      target: rounded(this.controls.target),
    };
    this.studio.view.change({ camera: this.recorded });
  }
}
