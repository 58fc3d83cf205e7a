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
    state?: string;
    behavior?: string;
    eventsEnabled?: boolean;
  };
}
