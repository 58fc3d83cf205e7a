import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { ModelOptions } from "../explore/protocol/options.js";
import type { PlanInput, Planner, Task } from "../explore/protocol/plan.js";
import type { ModelUsage } from "../explore/protocol/result.js";
import { estimateTokens, PagedeltaError } from "../index.js";
import { shorten, urlOf } from "../internal.js";
import {
  APICallError,
  createAnthropic,
  createOpenAICompatible,
  generateText,
  type LanguageModel,
  type LanguageModelUsage,
  NoObjectGeneratedError,
  Output,
} from "./ai-sdk.js";

const ATTEMPTS = 3;
/** After this many failed calls in a row the model is not asked again. */
const FAILURES_BORNE = 6;
const TIMEOUT_MS = 60_000;
const BACK_OFF_MS = { first: 250, most: 20_000 };
const REPLY_TOKENS = 4000;
/** About 15,000 tokens. The built-in planner covers the controls beyond. */
const PROMPT_LENGTH = 50_000;

const FORMAT = 'Answer in JSON: {"tasks":[{"steps":[{"action":"click","ref":"ab123","value":""}]}]}.';
const FOR_STATE = `You map a web app. List the tasks on this page that are likely to reveal new screens or requests, most promising first. A task is a few steps that belong together, such as filling a form with plausible values and sending it. Use only refs from the page. ${FORMAT}`;
const FOR_DELTA = `An action changed a web page. List tasks that try the controls marked +. ${FORMAT}`;

const replySchema = z.object({
  tasks: z.array(
    z.object({
      steps: z.array(
        z.object({
          action: z.enum(["click", "hover", "fill", "select", "check", "uncheck", "press"]),
          ref: z.string(),
          value: z.string().optional(),
        }),
      ),
    }),
  ),
});

class BadPlan extends Error {}

/** Asks a language model. When that fails it plans nothing, and so leaves the work to the built-in planner. */
export class ModelPlanner implements Planner {
  readonly memory: ModelUsage;
  private readonly model: LanguageModel;
  private failures = 0;

  constructor(private readonly options: ModelOptions) {
    this.model = modelOf(options);
    this.memory = { name: options.name, calls: 0, plans: 0, replans: 0, inputTokens: 0, outputTokens: 0, fallbacks: 0 };
  }

  plan(input: PlanInput, signal: AbortSignal): Promise<Task[]> {
    return this.ask("plans", FOR_STATE, input, signal);
  }

  planDelta(input: PlanInput, signal: AbortSignal): Promise<Task[]> {
    return this.ask("replans", FOR_DELTA, input, signal);
  }

  private async ask(kind: "plans" | "replans", system: string, input: PlanInput, signal: AbortSignal): Promise<Task[]> {
    const page = shorten(input.text, PROMPT_LENGTH);
    for (let attempt = 0, prompt = page; attempt < ATTEMPTS && this.mayCall(system + prompt); attempt++) {
      try {
        const tasks = tasksOf(await this.call(system, prompt, signal), input);
        this.failures = 0;
        this.memory[kind]++;
        return tasks;
      } catch (error) {
        signal.throwIfAborted();
        const isBadReply = error instanceof BadPlan || NoObjectGeneratedError.isInstance(error);
        const failure = shorten(
          String((error as Error).message).replaceAll(this.options.apiKey ?? "\0", "********"),
          200,
        );
        this.memory.lastFailure = failure;
        // A wrong key or an unknown model does not mend itself.
        this.failures =
          APICallError.isInstance(error) && [401, 403, 404].includes(error.statusCode ?? 0)
            ? FAILURES_BORNE
            : this.failures + 1;
        if (isBadReply) prompt = `${page}\n\nYour last answer was refused: ${failure}`;
        else if (attempt + 1 < ATTEMPTS && this.failures < FAILURES_BORNE)
          await sleep(backOff(error, attempt), undefined, { signal });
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
      model: this.model,
      system,
      prompt,
      output: Output.object({ schema: replySchema }),
      maxOutputTokens: REPLY_TOKENS,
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

function modelOf({ name, url, apiKey }: ModelOptions): LanguageModel {
  const baseURL =
    url &&
    urlOf(url)
      .replace(/^(\w+:\/\/[^/]+)\/$/, "$1/v1")
      .replace(/\/(?:chat\/completions)?$/, "");
  const anthropic = /^(?:anthropic[:/]|(?=claude-)(?!.*:))(.+)/.exec(name)?.[1];
  if (anthropic && (!url || name.startsWith("anthropic:"))) {
    const key = apiKey ?? process.env.ANTHROPIC_API_KEY;
    if (!key) throw new PagedeltaError("bad-input", "An Anthropic model needs a key. Set ANTHROPIC_API_KEY.");
    return createAnthropic({ apiKey: key, baseURL })(anthropic);
  }
  if (!baseURL) {
    const advice = "Write anthropic:NAME, or pass --model-url, such as http://localhost:11434/v1 for Ollama.";
    throw new PagedeltaError("bad-input", `Nothing says where the model ${JSON.stringify(name)} runs. ${advice}`);
  }
  return createOpenAICompatible({ name: "compatible", baseURL, apiKey, supportsStructuredOutputs: true })(name);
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

function backOff(error: unknown, attempt: number): number {
  const asked = APICallError.isInstance(error) ? Number(error.responseHeaders?.["retry-after"]) * 1000 : Number.NaN;
  return Math.min(BACK_OFF_MS.most, asked >= 0 ? asked : BACK_OFF_MS.first * 4 ** attempt);
}
