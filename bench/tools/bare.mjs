import { fileURLToPath } from "node:url";
import { BROWSER, connectTo } from "./launch.mjs";

const SERVER = fileURLToPath(new URL("bare-server.mjs", import.meta.url));

/** No peer, but the floor of a server: it finds its controls before it is timed, and its replies are empty. */
export const bare = {
  control: /\[(?<ref>[^\]]+)\] (?<role>\w+) "(?<label>[^"]*)"/g,
  tellsOutcome: true,
  async connect(folder) {
    const { client, ask } = await connectTo([process.execPath, SERVER, BROWSER], folder);
    return {
      open: (url) => ask("open", { url }),
      click: (ref) => ask("click", { ref }),
      look: ({ role, label }) => ask("find", { role, label: label.source ?? label, exact: !label.source }),
      close: () => client.close(),
    };
  },
};
