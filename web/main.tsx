import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { adoptToken } from "./rpc/client.ts";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/code.css";
import "./styles/diff.css";
import "./styles/review.css";
import "./styles/findings.css";
import "./styles/artifact.css";
import "./styles/checks.css";
import "./styles/drawings.css";

adoptToken();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
