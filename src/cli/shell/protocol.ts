// One connection carries one message and its answer, each a line of JSON. The client then confirms that it has printed it.
import type { ListedTab } from "../../session/commands/tabs.js";

export interface CommandMessage {
  args: string[];
  cwd: string;
  colour: boolean;
}

export interface CommandAnswer {
  output: [stream: "stdout" | "stderr", text: string][];
  status: number;
}

/** The arguments are not for an open browser: they ask for help, are mistyped, or need no session. */
export type Declined = "declined";

export type StatusMessage = "status";

export interface StatusAnswer {
  pid: number;
  tabs: ListedTab[];
}
