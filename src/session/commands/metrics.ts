import { z } from "zod";
import { defineCommand } from "../command.js";

export const metrics = defineCommand({
  name: "metrics",
  givesJson: true,
  input: z.strictObject({}),
  run: async (_, { session }) =>
    session.metrics.report([...session.tabs.all.values()].flatMap(({ stats }) => stats ?? [])),
  text: (report) => JSON.stringify(report),
});
