import "./styles/base.css";
import { createRoot } from "react-dom/client";
import { listenForKeys } from "./commands/keys";
import { followAddressBar } from "./links/address-bar";
import { startAsServed } from "./live/start";
import { App } from "./shell/App";

const root = document.getElementById("root");
if (root) createRoot(root).render(<App />);
listenForKeys();
void startAsServed().then(followAddressBar);
