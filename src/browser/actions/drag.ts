import { pressOn, reach } from "./pointer.js";
import type { Target } from "./target.js";

/** Drag libraries start after a few pixels, and need more than one move over the place of the drop. */
const NUDGE_PX = 6;
const STEPS = 5;

export async function drag(source: Target, destination: Target): Promise<void> {
  source.assertEnabled();
  const { mouse } = source.page;
  // A drop that cannot be made is refused before anything is picked up.
  await reach(destination, async () => {});
  let held = false;
  try {
    await pressOn(source, async ({ x, y }) => {
      await mouse.down();
      held = true;
      await mouse.move(x + NUDGE_PX, y + NUDGE_PX, { steps: 2 });
    });
    await reach(destination, ({ onPage: { x, y } }) =>
      source.send(async () => {
        await mouse.move(x, y, { steps: STEPS });
        await mouse.move(x, y);
      }),
    );
  } finally {
    if (held && source.monitor.lifeline.responsive) await source.send(() => mouse.up());
  }
}
