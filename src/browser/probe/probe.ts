import type { CDPSession } from "playwright-core";
import type { ActorApi } from "../../model/actor.js";
import type { ContentApi } from "../../model/content.js";
import { DOCUMENT_GONE, type ProbeApi, type ProbeNodeApi, type Refusal } from "../../model/probe.js";
import { DocumentGone } from "../frames/gone.js";
import type { Channel, World } from "../frames/world.js";
import { letGo, RemoteNode } from "../frames/world.js";
import { ACTOR, CONTENT, PROBE } from "./bundles.generated.js";

/** What only the browser knows of a node. */
export interface NodeFacts {
  backendNodeId: number;
  frameId?: string;
  shadowRoot?: { value: { backendNodeId: number; mode: string } } | null;
}

type Reader = ProbeApi & ProbeNodeApi<RemoteNode>;
type Api = Reader & ActorApi & ContentApi;
type NodeMethod = "nodes" | "possibleHosts" | "allElements";
type ValueMethod = Exclude<keyof Api, NodeMethod>;

interface Evaluation {
  result: { value?: unknown; objectId?: string; deepSerializedValue?: { value?: unknown } };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

/** Remote objects keep their nodes alive, so those in this group are let go every few calls. */
const PASSING = "pagedelta-passing";
const DESCRIPTIONS_KEPT = 8;

const DISPATCH = String(function (this: (...args: unknown[]) => unknown, ...args: unknown[]): unknown {
  return this(...args);
});

const START = `function (hookKey) { return ${PROBE}.start(hookKey); }`;
const ADD_ACTOR = `function () { this("addActor", true, ${ACTOR}); }`;
const ADD_CONTENT = `function () { this("addActor", true, ${CONTENT}); }`;

/** The methods that need no actor. */
const READS: Record<keyof Reader, true> = {
  isDirty: true,
  scan: true,
  linesWithin: true,
  linesOnScreen: true,
  forgetListeners: true,
  noteSheet: true,
  begin: true,
  beginIfClean: true,
  joinAction: true,
  activity: true,
  activityAfterFrame: true,
  dispose: true,
  nodes: true,
  possibleHosts: true,
  allElements: true,
  adoptRoots: true,
  noteListeners: true,
  noteGestures: true,
};

export const isRefusal = (result: unknown): result is Refusal =>
  typeof result === "object" && result !== null && "refused" in result;

function resultOf({ result, exceptionDetails }: Evaluation): Evaluation["result"] {
  if (exceptionDetails)
    throw new Error(`The probe failed: ${exceptionDetails.exception?.description ?? exceptionDetails.text}`);
  if (result.value === DOCUMENT_GONE) throw new DocumentGone();
  return result;
}

/** The probe in one document, as typed calls. */
export class Probe {
  private described = 0;
  private actor: Promise<unknown> | undefined;
  private content: Promise<unknown> | undefined;

  private constructor(
    readonly world: World,
    private readonly objectId: string,
  ) {}

  static async install(world: World, hookKey: string): Promise<Probe> {
    // Unlike an expression, a function is compiled once for all the documents of a process.
    const starting = {
      functionDeclaration: START,
      executionContextId: world.contextId,
      arguments: [{ value: hookKey }],
    };
    const { objectId } = resultOf(await world.channel.session.send("Runtime.callFunctionOn", starting));
    return new Probe(world, objectId as string);
  }

  get channel(): Channel {
    return this.world.channel;
  }

  get session(): CDPSession {
    return this.world.channel.session;
  }

  async call<M extends ValueMethod>(method: M, ...args: Parameters<Api[M]>): Promise<Awaited<ReturnType<Api[M]>>> {
    // Calls are served in order, so this one need not wait for the actor to arrive.
    if (method === "content") {
      const adding = { objectId: this.objectId, functionDeclaration: ADD_CONTENT };
      this.content ??= this.session.send("Runtime.callFunctionOn", adding).then(resultOf);
    } else if (!(method in READS) || method === "beginIfClean" || (method === "begin" && args[0])) {
      const adding = { objectId: this.objectId, functionDeclaration: ADD_ACTOR };
      this.actor ??= this.session.send("Runtime.callFunctionOn", adding).then(resultOf);
    }
    const sent = this.session.send("Runtime.callFunctionOn", {
      ...this.invocation(method, false, args),
      awaitPromise: true,
    });
    const { value } = resultOf((await Promise.all([sent, this.actor, this.content]))[0]);
    return typeof value === "string" ? JSON.parse(value) : (undefined as never);
  }

  /** Asks the browser about all the nodes that a method gives, in one round trip. */
  async describe<M extends NodeMethod>(method: M, ...args: Parameters<Api[M]>): Promise<NodeFacts[]> {
    const sent = this.session.send("Runtime.callFunctionOn", {
      ...this.invocation(method, true, args),
      objectGroup: PASSING,
      // This form of a node, alone among the protocol's, names its frame and its closed root in bulk.
      serializationOptions: { serialization: "deep", maxDepth: 2 },
    });
    if (++this.described % DESCRIPTIONS_KEPT === 0) letGo(this.session, PASSING);
    const nodes = resultOf(await sent).deepSerializedValue?.value as { value?: NodeFacts }[];
    // A node that comes twice is described only the first time.
    return nodes.map(({ value }) => value ?? { backendNodeId: 0 });
  }

  private invocation(method: string, asNodes: boolean, args: unknown[]) {
    const wrap = (value: unknown): { objectId: string } | { value: unknown } =>
      value instanceof RemoteNode ? { objectId: value.objectId } : { value };
    return { objectId: this.objectId, functionDeclaration: DISPATCH, arguments: [method, asNodes, ...args].map(wrap) };
  }
}
