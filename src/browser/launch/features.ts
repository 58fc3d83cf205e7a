/** Chromium draws its address bar's pop-ups as web pages, in processes that each new context starts, even headless. */
const UNSEEN = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/** Chromium heeds only the last `--disable-features`, so ours must name those of Playwright too. A test compares them. */
const OFF_IN_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
  "msEdgeUpdateLaunchServicesPreferredVersion",
  "msForceBrowserSignIn",
];

const without = (...features: string[]): string =>
  `--disable-features=${[...OFF_IN_PLAYWRIGHT, ...UNSEEN, ...features]}`;

export const HEADLESS_ARGS = [without()];

/**
 * For a browser that loads one app's pages again and again. A script that is parsed as it streams in is parsed on each
 * load, and any other only once. The headless shell sends no `Accept-Language` unless it is given one.
 */
export function crawlingArgs(): string[] {
  const { baseName, language } = new Intl.Locale(new Intl.DateTimeFormat().resolvedOptions().locale);
  return [without("ScriptStreaming"), `--accept-lang=${[...new Set([baseName, language])]}`];
}
