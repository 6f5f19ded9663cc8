import { Keyboard, Moon, Settings, Sun, WifiOff } from "lucide-react";
import { useLayoutEffect, useState } from "react";
import { ChangePage } from "./change/change-page.tsx";
import { HomePage } from "./home/home-page.tsx";
import { SettingsPage } from "./home/settings-page.tsx";
import { connection } from "./rpc/client.ts";
import { CrashBoundary } from "./ui/crash-boundary.tsx";
import { HelpDialog } from "./ui/help-dialog.tsx";
import { useKeys } from "./ui/keys.ts";
import { layout, saveLayout } from "./ui/layout.ts";
import { changeOf, Link, route } from "./ui/route.tsx";
import { Banner } from "./ui/states.tsx";
import { createStore } from "./ui/store.ts";
import { Toasts } from "./ui/toasts.tsx";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = createStore(darkQuery.matches);
darkQuery.addEventListener("change", () => systemIsDark.set(darkQuery.matches));

export function App() {
  const place = route.use();
  const change = place.page ? undefined : changeOf(place);
  const pageKey = JSON.stringify([place.page === "settings", change]);
  const [helping, setHelping] = useState(false);
  useKeys({ "?": () => setHelping(true) });
  return (
    <>
      <header className="topbar">
        <Link to={{}} className="brand">
          <img src="/icon.svg" alt="" width={22} height={22} />
          Onus <span className="muted">Studio</span>
        </Link>
        <span className="spacer" />
        <button type="button" className="icon" aria-label="Keyboard shortcuts" onClick={() => setHelping(true)}>
          <Keyboard />
        </button>
        <ThemeButton />
        <Link to={{ page: "settings" }} className="button icon" aria-label="Settings">
          <Settings />
        </Link>
      </header>
      <ConnectionBanner />
      <main>
        <CrashBoundary key={pageKey}>
          {place.page === "settings" ? <SettingsPage /> : change ? <ChangePage named={change} /> : <HomePage />}
        </CrashBoundary>
      </main>
      {helping && <HelpDialog onClose={() => setHelping(false)} />}
      <Toasts />
    </>
  );
}

function ThemeButton() {
  const { theme } = layout.use();
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
  }, [theme]);
  const prefersDark = systemIsDark.use();
  const dark = theme ? theme === "dark" : prefersDark;
  const other = dark ? "light" : "dark";
  return (
    <button
      type="button"
      className="icon"
      aria-label={`Use the ${other} theme`}
      onClick={() => saveLayout({ theme: other })}
    >
      {dark ? <Sun /> : <Moon />}
    </button>
  );
}

function ConnectionBanner() {
  const state = connection.use();
  if (state === "online") return null;
  return (
    <div className="connection">
      <Banner tone="warn" icon={WifiOff}>
        {state === "offline"
          ? "The Studio is not answering. Reconnecting…"
          : "This page's token is no longer valid. Open the link that onus studio printed."}
      </Banner>
    </div>
  );
}
