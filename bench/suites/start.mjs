// From spawning an MCP server to its first reading.
import { urlOf } from "../pages.mjs";
import { listed, mediansOf, sidesOf } from "../results.mjs";
import { inRounds } from "../timing.mjs";
import { bare } from "../tools/bare.mjs";
import { using } from "../tools/driver.mjs";
import { DEFAULTS } from "../tools/settings.mjs";

export async function start({ allPages }) {
  const untilReading = (setting) => {
    const started = performance.now();
    return using(setting, async ({ open, refOf }) => {
      await open(urlOf(allPages, "general_elements.html"));
      if (setting !== bare) await refOf({ role: "link", label: "Calendar" });
      return performance.now() - started;
    });
  };
  const rounds = await inRounds(9, sidesOf({ ...DEFAULTS, bare }, untilReading));
  const peers = Object.keys(DEFAULTS).filter((name) => name !== "pagedelta");
  const gainsOf = (side) => rounds.map((round) => Math.min(...peers.map((name) => round[name])) / round[side]);
  return [
    {
      name: "server start to first reading, times faster than the better peer",
      values: gainsOf("pagedelta"),
      least: 1.3,
      note: listed(mediansOf(rounds), " ms"),
      chart: "Server start to first reading",
    },
    { name: "the same for a server whose reading is a bare walk", values: gainsOf("bare") },
  ];
}
