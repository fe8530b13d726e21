import { Canvas, useFrame, useThree } from "@react-three/fiber";
import { type ReactElement, useEffect, useRef } from "react";
import { fromEvent, merge } from "rxjs";
import { LabelSheet } from "./paint/label-sheet";
import { Picture } from "./picture";
import { photographer$ } from "./snapshot";

interface Props {
  readonly labels: HTMLCanvasElement;
  /** Says whether the graphics context is lost. */
  readonly onContext: (lost: boolean) => void;
}

/** The shaders smooth their own edges, and multisampling would quadruple the cost without a GPU. */
const CONTEXT = { antialias: false, alpha: false };

function Drawing({ labels, onContext }: Props): null {
  const get = useThree((state) => state.get);
  const picture = useRef<Picture>(undefined);

  useEffect(() => {
    const { gl, scene, invalidate } = get();
    const own = new Picture(gl, scene, new LabelSheet(labels), () => invalidate());
    const photograph = (): Promise<HTMLCanvasElement> => own.photograph(() => get().size);
    picture.current = own;
    photographer$.next(photograph);
    const context$ = merge(
      fromEvent(gl.domElement, "webglcontextlost"),
      fromEvent(gl.domElement, "webglcontextrestored"),
    );
    const watching = context$.subscribe(({ type }) => {
      const lost = type === "webglcontextlost";
      photographer$.next(lost ? null : photograph);
      onContext(lost);
      invalidate();
    });
    return () => {
      watching.unsubscribe();
      if (photographer$.value === photograph) photographer$.next(null);
      picture.current = undefined;
      own.dispose();
    };
  }, [get, labels, onContext]);

  // A priority takes the rendering over, so that the picture can use its own camera.
  useFrame(({ size }) => picture.current?.draw(size.width, size.height), 1);
  return null;
}

export function Viewport(props: Props): ReactElement {
  return (
    <Canvas frameloop="demand" gl={CONTEXT} dpr={[1, 2]} flat>
      <Drawing {...props} />
    </Canvas>
  );
}
