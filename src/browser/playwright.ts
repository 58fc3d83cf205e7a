import { createRequire } from "node:module";

/**
 * Playwright is loaded only through this, so that a caller who brings a page of their own does not pay for a second copy.
 * An `import` would first have Node search its whole bundle for export names, which takes half as long again.
 */
export const loadPlaywright = (): typeof import("playwright-core") => createRequire(import.meta.url)("playwright-core");
