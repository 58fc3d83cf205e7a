// One exploration for bench/explore.mjs: takes a URL and options as JSON, and prints what it found and cost.
import { explore } from "../dist/explore.js";

const [url, options] = process.argv.slice(2);
const before = process.cpuUsage();
const began = performance.now();
const { states, endpoints, actions } = await explore(url, { disposable: true, ...JSON.parse(options) });
const { user, system } = process.cpuUsage(before);
console.log(
  JSON.stringify({
    states: states.length,
    endpoints: endpoints.length,
    actions: actions.length,
    seconds: Math.round((performance.now() - began) / 100) / 10,
    cpuMs: (user + system) / 1000,
    megabytes: Math.round((process.resourceUsage().maxRSS * 1024) / 1e6),
  }),
);
