import { z } from "zod";
import { type Found, type Observer, PagedeltaError, type SearchOptions } from "../../index.js";
import { type CommandData, defineCommand, tabId } from "../command.js";
import { savingOf } from "../metrics.js";

/** For a command that has already acted. A search that is refused must not lose what that has told. */
export async function searchAfterwards(
  observer: Observer,
  search: SearchOptions,
): Promise<{ found?: Found } & CommandData> {
  try {
    return { found: await observer.find(search) };
  } catch (error) {
    if (!(error instanceof PagedeltaError)) throw error;
    return { error: { code: error.code, message: `That was done, but the search failed. ${error.message}` } };
  }
}

export const find = defineCommand({
  name: "find",
  passive: true,
  input: z.strictObject({ text: z.string(), tabId }),
  async run({ text, tabId }, call) {
    const { observer } = await call.observer(tabId);
    const found = await observer.find({ text });
    call.usage.saved = () => savingOf([found.text], observer);
    return found;
  },
  text: ({ text }) => text,
});
