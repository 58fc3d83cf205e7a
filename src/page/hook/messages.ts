import { type Causes, PORT_GRACE_MS } from "./causes.js";
import { patch, type Undo } from "./patch.js";

/** Nothing tells whether a message will be answered, so each gets a grace in which it may be. */
const CHANNELS = [
  { owner: WebSocket.prototype, send: "send", what: "an answer over a WebSocket", graceMs: 300 },
  { owner: Worker.prototype, send: "postMessage", what: "an answer from a worker", graceMs: 500 },
];
/** What is left of the grace once an answer has come, since a second often follows the first. */
const AFTER_ANSWER_MS = 100;

export function followMessages(causes: Causes): Undo[] {
  const toChannels = CHANNELS.map(({ owner, send, what, graceMs }) =>
    patch<EventTarget>(owner, send, (call, _, channel) => {
      const result = call();
      const cause = causes.current();
      if (cause.period !== causes.period) return result;
      // Once the answer is in, what else the channel brings is its own traffic, so one listener serves.
      const answered = (): void => causes.hold(cause, channel, what, AFTER_ANSWER_MS);
      if (causes.ofTarget.get(channel)?.period !== cause.period)
        channel.addEventListener("message", answered, { once: true });
      causes.ofTarget.set(channel, cause);
      causes.hold(cause, channel, what, graceMs);
      return result;
    }),
  );
  const toPorts = patch(MessagePort.prototype, "postMessage", (call) => {
    const cause = causes.current();
    causes.hold(cause, MessagePort, "a message over a MessageChannel", PORT_GRACE_MS);
    causes.notePost(cause);
    return call();
  });
  return [...toChannels, toPorts];
}
