// Playwright makes every tab believe that it is visible and has the focus, so that one in the background can be driven.
// A tab of the user's would then play its video, and mark its messages as read.

/** A command, a reply or an event of the DevTools protocol, with the parameters that the relay reads. */
export interface ProtocolMessage {
  id?: number;
  method?: string;
  /** Absent for the browser's own session. */
  sessionId?: string;
  params?: {
    sessionId?: string;
    targetInfo?: { targetId: string };
    args?: { subtype?: string }[];
    guid?: string;
    filePath?: string;
    behavior?: string;
    eventsEnabled?: boolean;
  };
}

const DRIVES_A_TAB = /^(?:Input\.|Runtime\.(?:evaluate|callFunctionOn)$|Page\.(?:navigate|reload|captureScreenshot))/;

/** Holds back a tab's focus emulation until the first command that drives the tab. */
export class DeferredFocus {
  /** The target of each session. A tab has Playwright's session, and may have others. */
  private readonly targets = new Map<string | undefined, string>();
  private readonly held = new Map<string | undefined, ProtocolMessage>();
  private readonly driven = new Set<string | undefined>();

  /** Follows the sessions that come and go. */
  note({ method, params }: ProtocolMessage): void {
    if (method === "Target.attachedToTarget" && params?.targetInfo)
      this.targets.set(params.sessionId, params.targetInfo.targetId);
    if (method === "Target.detachedFromTarget") this.targets.delete(params?.sessionId);
  }

  /** Takes a command that is to wait, and tells whether it did. */
  holds(command: ProtocolMessage): boolean {
    const target = this.targets.get(command.sessionId);
    if (command.method !== "Emulation.setFocusEmulationEnabled" || this.driven.has(target)) return false;
    this.held.set(target, command);
    return true;
  }

  /** The held command that has to go before this one. */
  releaseFor({ method = "", sessionId }: ProtocolMessage): ProtocolMessage | undefined {
    if (!DRIVES_A_TAB.test(method)) return undefined;
    const target = this.targets.get(sessionId);
    const command = this.held.get(target);
    this.held.delete(target);
    this.driven.add(target);
    return command;
  }

  /** Playwright runs a script to describe each node that a page logs, which would pass for driving the tab. */
  wouldDrive({ method, sessionId, params }: ProtocolMessage): boolean {
    if (method !== "Runtime.consoleAPICalled" || !this.held.has(this.targets.get(sessionId))) return false;
    return params?.args?.some(({ subtype }) => subtype === "node") ?? false;
  }
}
