// From format 1 to format 2.
import { z } from "zod";
import { FLOW_VERSION } from "./format.js";

/** Only what format 2 writes differently. The rest is checked after the migration. */
const format1 = z.looseObject({
  version: z.literal(1),
  steps: z.array(
    z.looseObject({
      to: z.looseObject({}).optional(),
      toPoint: z.looseObject({}).optional(),
      effect: z.looseObject({ downloads: z.array(z.string()).optional() }).optional(),
    }),
  ),
});

/** An effect of format 1 listed only a selection of what its step did. Gives nothing for any other JSON. */
export function fromFormat1(json: unknown): object | undefined {
  const flow = format1.safeParse(json).data;
  const steps = flow?.steps.map(({ to, toPoint, effect, ...step }) => ({
    ...step,
    ...((to ?? toPoint) && { to: { ...to, ...toPoint } }),
    ...(effect && {
      effect: {
        ...effect,
        ...(effect.downloads && { downloads: effect.downloads.map((name) => ({ name })) }),
        partial: true,
      },
    }),
  }));
  return flow && { ...flow, version: FLOW_VERSION, steps };
}
