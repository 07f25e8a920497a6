import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

/** The program that the environment's `variable` names, or else the first of `names` on PATH. */
function find(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path =
    process.env[variable] ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`No ${names[0]} on PATH. Install it, or set ${variable} to its path.`);
  return path;
}

// Playwright itself turns off background networking, component updates, sync and first-run pages.
export function launchChromium() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * An ordinary Firefox, driven through WebDriver BiDi. playwright-core is pinned, as 1.66 sends a
 * command that Firefox 153 lacks (emulation.setMediaFeaturesOverride).
 */
export function launchFirefox() {
  const executablePath = find("FIREFOX", ["firefox-esr", "firefox"]);
  return firefox.launch({ executablePath, channel: "moz-firefox" });
}
