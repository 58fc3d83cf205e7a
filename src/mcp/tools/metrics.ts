import { z } from "zod";
import { defineTool } from "../tool.js";

export const metrics = defineTool({
  name: "metrics",
  description: "Bytes and estimated tokens sent and saved, by tool and profile, and scans skipped.",
  readOnly: true,
  input: z.strictObject({}),
  async run(_, { workspace }) {
    const open = [...workspace.tabs.values()].flatMap(({ stats }) => stats ?? []);
    return { text: JSON.stringify(workspace.metrics.report(open)), json: true };
  },
});
