import { messageOf } from "@dreamscope/core";
import { useThree } from "@react-three/fiber";
import { type ReactElement, Suspense, useLayoutEffect } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { useStudio } from "../../bindings/use-studio";
import { useValue } from "../../ui/use-value";
import { useShownLayers } from "../overlay/use-layers";

/** Fiber asks for a picture when a mesh is added, but not when the last one of a layer is taken away. */
function RedrawOnChange(): null {
  const invalidate = useThree((state) => state.invalidate);
  useLayoutEffect(() => {
    invalidate();
    return () => invalidate();
  }, [invalidate]);
  return null;
}

function ShownMeshes(): ReactElement {
  const { notices } = useStudio();
  return (
    <>
      {useShownLayers().map(
        ({ id, label, Meshes }) =>
          Meshes && (
            <ErrorBoundary
              key={id}
              fallback={null}
              onError={(error) =>
                notices.notify(`The ${label} layer could not be drawn: ${messageOf(error)}`, "error")
              }
            >
              <Suspense>
                <Meshes />
                <RedrawOnChange />
              </Suspense>
            </ErrorBoundary>
          ),
      )}
    </>
  );
}

export function MeshLayers(): ReactElement {
  const handle = useValue(useStudio().recording$, (recording) => recording?.handle);
  return <group>{handle !== undefined && <ShownMeshes key={handle} />}</group>;
}
