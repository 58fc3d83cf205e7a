// Drives any tool by the same rule: a control is used only when a reply has shown it, and looked for only if none has.
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "../apps/programs.mjs";

/** A tool that does not wait may look before the page is ready. A model would then look again. */
const LOOKS = 3;
const LOOK_AGAIN_MS = 700;

const isLabel = (wanted, label) => (wanted instanceof RegExp ? wanted.test(label) : wanted === label.trim());

/** A control is `{ role, label }`, where the label is all of a name, or a pattern for a part of it. */
export async function startDriver({ connect, control: pattern, tellsOutcome }) {
  const tool = await connect(scratchFolder());
  const replies = [];
  /** The first reply that is about the present page. */
  let since = 0;
  const shown = ({ role, label }) =>
    replies
      .slice(since)
      .toReversed()
      .flatMap((reply) => [...reply.matchAll(pattern)])
      .find(({ groups }) => groups.role === role && isLabel(label, groups.label))?.groups.ref;
  const look = async (control) => replies.push(await tool.look(control));
  const act = async (ref, value) => replies.push(await (value === undefined ? tool.click(ref) : tool.fill(ref, value)));
  return {
    replies,
    act,
    close: tool.close,
    async open(url) {
      replies.splice(0, replies.length, await tool.open(url));
      since = 0;
    },
    /** Refs of the replies so far are not used again. */
    forget() {
      since = replies.length;
    },
    async refOf(control) {
      for (let looks = 0; !shown(control); looks++) {
        if (looks === LOOKS) throw new Error(`No ${control.role} ${control.label} in:\n${replies.at(-1)}`);
        if (looks > 0) await sleep(LOOK_AGAIN_MS);
        await look(control);
      }
      return shown(control);
    },
    async clickAndLearn(ref, control) {
      await act(ref);
      if (!tellsOutcome) await look(control);
    },
  };
}

/** Runs `use` on a tool that is started for it. */
export async function using(setting, use) {
  const driver = await startDriver(setting);
  try {
    return await use(driver);
  } finally {
    await driver.close();
  }
}
