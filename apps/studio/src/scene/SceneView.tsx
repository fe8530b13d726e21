import { type ReactElement, useEffect, useState } from "react";
import { useStudio } from "../bindings/use-studio";
import { Footer } from "./overlay/Footer";
import { HoverCard } from "./overlay/HoverCard";
import { Toolbar } from "./overlay/Toolbar";
import styles from "./scene.module.css";
import { Viewport } from "./Viewport";

/** How long the browser has to give a lost context back, before the scene asks for a new one. */
const RESTORE_WAIT_MS = 3000;

/** Why WebGL 2 cannot be had; undefined if it can. */
function whyNoWebGl(): string | undefined {
  const canvas = document.createElement("canvas");
  let reason = "";
  canvas.addEventListener("webglcontextcreationerror", (event) => {
    reason = (event as WebGLContextEvent).statusMessage;
  });
  const context = canvas.getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context ? undefined : reason;
}

const freshAttempt = (count: number): { count: number; failure?: string } => ({
  count,
  failure: whyNoWebGl(),
});

export default function SceneView(): ReactElement {
  const studio = useStudio();
  const [attempt, setAttempt] = useState(() => freshAttempt(0));
  const [labels, setLabels] = useState<HTMLCanvasElement | null>(null);
  const [lost, setLost] = useState(false);

  useEffect(() => {
    if (!lost) return;
    studio.notices.notify(
      "The browser took the scene's graphics context away. The recording is unharmed.",
      "warning",
    );
    const timer = setTimeout(() => {
      setLost(false);
      setAttempt(({ count }) => freshAttempt(count + 1));
    }, RESTORE_WAIT_MS);
    return () => clearTimeout(timer);
  }, [lost, studio]);

  if (attempt.failure !== undefined) {
    return (
      <div className="empty stack" role="status">
        <p>
          The scene needs WebGL 2, which this browser is not giving. Switch on graphics acceleration in its
          settings, or use another browser. Everything else works without it.
        </p>
        {attempt.failure && <p className={`mono ${styles.reason}`}>{attempt.failure}</p>}
        <p>
          <button
            type="button"
            className="button"
            onClick={() => setAttempt(freshAttempt(attempt.count + 1))}
          >
            Try again
          </button>
        </p>
      </div>
    );
  }
  return (
    <div className={styles.scene}>
      {labels && <Viewport key={attempt.count} labels={labels} onContext={setLost} />}
      <canvas ref={setLabels} className={styles.labels} role="img" aria-label="In view: nothing yet" />
      <Toolbar />
      <Footer />
      <HoverCard />
      {lost && (
        <div className={styles.lost} role="status">
          <p className="empty">The graphics context was lost. Restoring the scene…</p>
        </div>
      )}
    </div>
  );
}
