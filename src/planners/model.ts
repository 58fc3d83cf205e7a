import { setTimeout as sleep } from "node:timers/promises";
import { APICallError, generateText, type LanguageModelUsage, NoObjectGeneratedError, Output } from "ai";
import { z } from "zod";
import { retryAfterMs } from "../explore/coordinator/back-off.js";
import type { ModelOptions } from "../explore/protocol/options.js";
import type { PlanInput, Planner, Task } from "../explore/protocol/plan.js";
import type { ModelUsage } from "../explore/protocol/result.js";
import { estimateTokens } from "../index.js";
import { MASK } from "../model/element.js";
import { shorten } from "../model/words.js";
import { ModelClient } from "./model-client.js";

const ATTEMPTS = 3;
/** After this many failed calls in a row the model is not asked again. */
const FAILURES_BORNE = 6;
const TIMEOUT_MS = 60_000;
const BACK_OFF_MS = { first: 250, most: 20_000 };
const RATE_LIMITED = 429;
/** For this long, a service that asks for patience gets it, and is not held to have failed. */
const RATE_LIMIT_MS = 30_000;

const FORMAT = 'Answer in JSON: {"tasks":[{"steps":[{"action":"click","ref":"ab123","value":""}]}]}.';
const FOR_STATE = `You map a web app. List the tasks on this page that are likely to reveal new screens or requests, most promising first. A task is a few steps that belong together, such as filling a form with plausible values and sending it. Use only refs from the page. ${FORMAT}`;
const FOR_DELTA = `An action changed a web page. List tasks that try the controls marked +. ${FORMAT}`;

const replyStep = z.object({
  action: z.enum(["click", "hover", "fill", "select", "check", "uncheck", "press"]),
  ref: z.string(),
  value: z.string().optional(),
});
const replySchema = z.object({ tasks: z.array(z.object({ steps: z.array(replyStep) })) });

class BadPlan extends Error {}

/** Asks a language model. When that fails it plans nothing, and so leaves the work to the built-in planner. */
export class ModelPlanner implements Planner {
  readonly memory: ModelUsage;
  private readonly client: ModelClient;
  private failures = 0;

  constructor(private readonly options: ModelOptions) {
    this.client = new ModelClient(options);
    this.memory = { name: options.name, calls: 0, plans: 0, replans: 0, inputTokens: 0, outputTokens: 0, fallbacks: 0 };
  }

  async plan(input: PlanInput, signal: AbortSignal): Promise<Task[]> {
    const system = input.isFirst ? FOR_STATE : FOR_DELTA;
    const page = fitted(input.text, this.client.promptTokens - estimateTokens(system));
    const patience = Date.now() + RATE_LIMIT_MS;
    let [prompt, attempts, waits] = [page, 0, 0];
    while (attempts < ATTEMPTS && this.mayCall(system + prompt)) {
      try {
        const tasks = tasksOf(await this.call(system, prompt, signal), input);
        this.failures = 0;
        this.memory[input.isFirst ? "plans" : "replans"]++;
        return tasks;
      } catch (error) {
        signal.throwIfAborted();
        if (this.client.adaptTo(error)) continue;
        const failure = shorten(String((error as Error).message).replaceAll(this.options.apiKey ?? "\0", MASK), 200);
        this.memory.lastFailure = failure;
        if (statusOf(error) === RATE_LIMITED && Date.now() < patience) {
          await sleep(backOff(error, waits++), undefined, { signal });
          continue;
        }
        attempts++;
        // A wrong key or an unknown model does not mend itself.
        this.failures = [401, 403, 404].includes(statusOf(error)) ? FAILURES_BORNE : this.failures + 1;
        if (error instanceof BadPlan || NoObjectGeneratedError.isInstance(error))
          prompt = `${page}\n\nYour last answer was refused: ${failure}`;
        else if (attempts < ATTEMPTS && this.failures < FAILURES_BORNE)
          await sleep(backOff(error, attempts - 1), undefined, { signal });
      }
    }
    this.memory.fallbacks++;
    return [];
  }

  private mayCall(prompt: string): boolean {
    const usage = this.memory;
    const { maxCalls = Number.POSITIVE_INFINITY, maxTokens = Number.POSITIVE_INFINITY } = this.options;
    if (usage.calls >= maxCalls) usage.lastFailure = `The cap of ${maxCalls} calls was reached.`;
    else if (usage.inputTokens + usage.outputTokens + estimateTokens(prompt) > maxTokens)
      usage.lastFailure = `The cap of ${maxTokens} tokens was reached.`;
    else return this.failures < FAILURES_BORNE;
    return false;
  }

  private async call(system: string, prompt: string, signal: AbortSignal): Promise<z.output<typeof replySchema>> {
    const count = (used: LanguageModelUsage | undefined): void => {
      this.memory.inputTokens += used?.inputTokens ?? estimateTokens(system + prompt);
      this.memory.outputTokens += used?.outputTokens ?? 0;
    };
    this.memory.calls++;
    const reply = await generateText({
      model: this.client.model,
      system,
      prompt,
      output: Output.object({ schema: replySchema }),
      maxOutputTokens: this.client.replyTokens,
      maxRetries: 0,
      timeout: this.options.timeout ?? TIMEOUT_MS,
      abortSignal: signal,
      providerOptions: { compatible: { strictJsonSchema: false } },
    }).catch((error: unknown) => {
      if (NoObjectGeneratedError.isInstance(error)) count(error.usage);
      throw error;
    });
    count(reply.usage);
    return reply.output;
  }
}

/** Whole lines, so that no ref is cut in two. */
function fitted(text: string, tokens: number): string {
  let left = tokens;
  const lines = text.split("\n");
  const end = lines.findIndex((line) => {
    left -= estimateTokens(line) + 1;
    return left < 0;
  });
  return end < 0 ? text : lines.slice(0, end).join("\n");
}

function tasksOf({ tasks }: z.output<typeof replySchema>, { controls }: PlanInput): Task[] {
  const byRef = new Map(controls.map((control) => [control.ref, control]));
  return tasks
    .filter(({ steps }) => steps.length > 0)
    .map(({ steps }) => ({
      steps: steps.map(({ action, ref, value }) => {
        const control = byRef.get(ref.replace(/^\[|\]$/g, ""));
        if (!control) throw new BadPlan(`The page has no ref ${JSON.stringify(ref)} within reach.`);
        const takesValue = action === "fill" || action === "select" || action === "press";
        if (takesValue && value === undefined) throw new BadPlan(`The action ${action} needs a value.`);
        return { action, control, value: takesValue ? value : undefined };
      }),
    }));
}

const statusOf = (error: unknown): number => (APICallError.isInstance(error) ? (error.statusCode ?? 0) : 0);

function backOff(error: unknown, attempt: number): number {
  const asked = retryAfterMs(APICallError.isInstance(error) ? error.responseHeaders : undefined);
  const own = BACK_OFF_MS.first * (statusOf(error) === RATE_LIMITED ? 2 : 4) ** attempt;
  return Math.min(BACK_OFF_MS.most, Math.max(asked ?? 0, own));
}
