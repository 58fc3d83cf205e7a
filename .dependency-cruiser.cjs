// The folders of src/, each with what it may import. Imports point only upward in this list.
const LAYERS = {
  model: [],
  page: ["model/"],
  snapshot: ["model/"],
  change: ["model/", "snapshot/"],
  browser: ["model/", "snapshot/", "change/"],
  explore: ["index\\.ts$"],
  planners: ["index\\.ts$", "explore/"],
  queues: ["index\\.ts$", "explore/"],
  mcp: ["index\\.ts$"],
  cli: ["index\\.ts$", "explore\\.ts$", "mcp/"],
};

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => ({
  name: `${layer}-imports-only-upward`,
  severity: "error",
  from: { path: `^src/${layer}/` },
  to: { path: "^src/", pathNot: `^src/(${[`${layer}/`, ...allowed].join("|")})` },
}));

module.exports = {
  forbidden: [
    ...layerRules,
    {
      name: "every-folder-is-a-layer",
      severity: "error",
      from: { path: "^src/", pathNot: `^src/(${Object.keys(LAYERS).join("/|")}/|(index|explore)\\.ts$)` },
      to: {},
    },
    {
      name: "the-library-loads-no-page-code-and-no-command",
      severity: "error",
      from: { path: "^src/index\\.ts$" },
      to: { path: "^src/(page|explore|planners|queues|mcp|cli)" },
    },
    {
      name: "model-and-page-import-nothing-from-outside",
      severity: "error",
      from: { path: "^src/(model|page)/" },
      to: { pathNot: "^src/" },
    },
    {
      name: "pure-code-imports-no-package-and-no-io",
      severity: "error",
      from: { path: "^src/(snapshot|change)/" },
      to: { pathNot: "^(src/|(node:)?crypto$)" },
    },
    {
      name: "source-imports-no-development-package",
      severity: "error",
      from: { path: "^src/" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg", "unknown"] },
    },
    {
      name: "only-the-redis-queue-imports-its-packages",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/queues/redis/" },
      to: { path: "node_modules/(bullmq|ioredis)/" },
    },
    {
      name: "the-redis-queue-is-loaded-on-demand",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/queues/redis/" },
      to: { path: "^src/queues/redis/", dynamic: false },
    },
    {
      name: "the-coordinator-touches-no-browser",
      severity: "error",
      from: { path: "^src/explore/", pathNot: "^src/explore/lane/" },
      to: { path: "^src/explore/lane/" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
