import { copyFile, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import type { ConnectOverCDPTransport } from "playwright-core";
import type { Socket } from "../playwright.js";
import { DeferredFocus, type ProtocolMessage } from "./deferred-focus.js";

/** Playwright counts its commands up from 1, and never hears of the replies to these. */
const IDS = { downloads: -1, focus: -2 };

/** Carries Playwright's messages to and from the user's browser, without those that would disturb the user's tabs. */
export class ProtocolRelay implements ConnectOverCDPTransport {
  onmessage?: (message: object) => void;
  onclose?: () => void;
  private readonly focus = new DeferredFocus();
  private hasBegun = false;
  private onBegun = (): void => {};

  /** `artifacts` is the folder in which Playwright looks for a download, under the download's id. */
  constructor(
    private readonly socket: Socket,
    private readonly artifacts: string,
  ) {
    socket.on("message", (data) => this.receive(JSON.parse(String(data))));
    socket.on("close", () => {
      this.onBegun();
      setImmediate(() => this.onclose?.());
    });
  }

  /** Call once dialogs have a listener. Asks for the events of downloads, which still go where the user has them go. */
  begin(): Promise<void> {
    return new Promise((resolve) => {
      this.onBegun = resolve;
      const params = { behavior: "default", eventsEnabled: true };
      this.write({ id: IDS.downloads, method: "Browser.setDownloadBehavior", params });
    });
  }

  send(command: ProtocolMessage): void {
    if (this.focus.holds(command)) {
      this.deliver({ id: command.id, sessionId: command.sessionId, result: {} });
      return;
    }
    const held = this.focus.releaseFor(command);
    if (held) this.write({ ...held, id: IDS.focus });
    this.write(command);
  }

  close(): void {
    this.socket.close();
  }

  private write(command: ProtocolMessage): void {
    this.socket.send(JSON.stringify(command));
  }

  /** Playwright needs a task for each message, so that the promises of one have run before the next comes. */
  private deliver(message: object): void {
    setImmediate(() => this.onmessage?.(message));
  }

  private receive(message: ProtocolMessage): void {
    const { id, method, params } = message;
    this.focus.note(message);
    if (id === IDS.downloads) {
      this.hasBegun = true;
      this.onBegun();
    }
    if (id === IDS.downloads || id === IDS.focus || this.focus.wouldDrive(message)) return;
    // Playwright would answer it, and so far every tab is the user's.
    if (method === "Page.javascriptDialogOpening" && !this.hasBegun) return;
    if (method === "Browser.downloadProgress" && params?.guid && params.filePath)
      void this.expose(params.filePath, params.guid).then(() => this.deliver(message));
    else this.deliver(message);
  }

  /** Lets Playwright read a finished download. What it deletes later is only the link. */
  private async expose(file: string, guid: string): Promise<void> {
    const link = join(this.artifacts, basename(guid));
    if (file === link) return;
    // Windows allows few users a link. A file that cannot be copied either is an error for whoever asks for it.
    await symlink(file, link).catch(() => copyFile(file, link).catch(() => {}));
  }
}
