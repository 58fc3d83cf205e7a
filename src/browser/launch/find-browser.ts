import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { snapOf } from "./snap.js";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"];
const SHELL_COMMANDS = ["chromium-headless-shell", "chrome-headless-shell"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    // Whatever stands in the way, the file cannot be run.
    return false;
  }
}

function usualPlaces(): string[] {
  if (process.platform === "darwin") {
    const folders = ["/Applications", join(homedir(), "Applications")];
    return MAC_APPS.flatMap((app) => folders.map((folder) => join(folder, `${app}.app/Contents/MacOS`, app)));
  }
  if (process.platform === "win32") {
    const folders = ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"].flatMap((name) => process.env[name] ?? []);
    return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  }
  return ["/usr/bin/chromium", "/opt/google/chrome/chrome", "/snap/bin/chromium", "/opt/microsoft/msedge/msedge"];
}

function onPath(commands: string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return commands.flatMap((command) => folders.map((folder) => join(folder, command)));
}

const allPlaces = (): string[] => [...onPath(COMMANDS), ...usualPlaces()];

/** Chromium without its windows and services. It loads a page in about two thirds of the time. */
export const findHeadlessShell = (): string | undefined => onPath(SHELL_COMMANDS).find(isExecutable);

/**
 * The first Chromium-based browser on `PATH` or in a usual install folder. Playwright's own download comes next, and then a snap,
 * which cannot read every file. Where only packaged browsers may have a sandbox, the snap comes before the download.
 */
export function findBrowser(playwrightsOwn: string, needsPackage: boolean, places = allPlaces()): string | undefined {
  const installed = places.filter(isExecutable);
  const own = isExecutable(playwrightsOwn) ? playwrightsOwn : undefined;
  const snap = installed.find(snapOf);
  return installed.find((path) => !snapOf(path)) ?? (needsPackage ? (snap ?? own) : (own ?? snap));
}
