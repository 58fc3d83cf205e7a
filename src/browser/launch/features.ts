/** Chromium draws its address bar's pop-ups as web pages, in processes that each new context starts, even headless. */
const UNSEEN = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/** It gives each page of a site a process or a script context group of its own, for a cache that Playwright turns off. */
const NEEDLESS = ["ProactivelySwapBrowsingInstance"];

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

export const HEADLESS_ARGS = [`--disable-features=${[...OFF_IN_PLAYWRIGHT, ...UNSEEN, ...NEEDLESS]}`];
