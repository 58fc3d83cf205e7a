import { z } from "zod";
import { defineCommand, tabId } from "../command.js";
import { withinTimeLimit } from "../time-limit.js";

export const LARGEST_VIEWPORT_PX = 10_000;

const side = z.int().min(1).max(LARGEST_VIEWPORT_PX);

export const resize = defineCommand({
  name: "resize",
  input: z.strictObject({ width: side, height: side, tabId }),
  async run({ tabId, ...size }, call) {
    const { tab, observer } = await call.observer(tabId);
    const { signal } = call;
    const outcome = await observer.watch(() => withinTimeLimit("Resizing", tab.page.setViewportSize(size), signal), {
      signal,
    });
    return { ...size, outcomes: [outcome] };
  },
  text: ({ width, height, outcomes }) => `resize to ${width}x${height}: ${outcomes[0]?.text}`,
});
