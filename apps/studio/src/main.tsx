import { browserEnvironment } from "./app/browser-environment";
import { createStudio, startStudio } from "./app/create-studio";
import { App } from "./app/shell/App";
import { StudioContext } from "./bindings/use-studio";
import "./app/styles/base.css";
import { createRoot } from "react-dom/client";

const studio = createStudio(browserEnvironment());
const root = document.getElementById("root");
if (root)
  createRoot(root).render(
    <StudioContext value={studio}>
      <App />
    </StudioContext>,
  );
startStudio(studio).catch(studio.notices.reportError);
