// Which service a model's name and URL mean, and what that service asks for.

import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, type LanguageModel } from "ai";
import { urlOf } from "../browser/navigation/address.js";
import type { ModelOptions } from "../explore/protocol/options.js";
import { PagedeltaError } from "../index.js";

/** Ollama drops the start of a longer prompt without a word, and its OpenAI-compatible API cannot ask for more. */
const OLLAMA = { port: "11434", context: 4096 };
/** These refuse `max_tokens`, and count their reasoning toward the limit that they take in its place. */
const REASONS = /(?:^|\/)(?:o\d|gpt-[5-9])/;
const REPLY_TOKENS = { plain: 4000, reasoning: 16_000 };
/** The built-in planner covers the controls beyond. */
const PROMPT_TOKENS = 15_000;

export class ModelClient {
  readonly model: LanguageModel;
  private readonly context: number;
  private reasons: boolean;

  constructor({ name, url, apiKey, context }: ModelOptions) {
    const address = url === undefined ? undefined : new URL(urlOf(url));
    const baseURL = address && address.origin + (address.pathname.replace(/\/(?:chat\/completions\/?)?$/, "") || "/v1");
    this.context = context ?? (address?.port === OLLAMA.port ? OLLAMA.context : Number.POSITIVE_INFINITY);
    this.reasons = REASONS.test(name);
    const anthropic = /^(?:anthropic[:/]|(?=claude-)(?!.*:))(.+)/.exec(name)?.[1];
    if (anthropic && (!url || name.startsWith("anthropic:"))) {
      const key = apiKey ?? process.env.ANTHROPIC_API_KEY;
      if (!key) throw new PagedeltaError("bad-input", "An Anthropic model needs a key. Set ANTHROPIC_API_KEY.");
      this.model = createAnthropic({ apiKey: key, baseURL })(anthropic);
      return;
    }
    if (!address || !baseURL) {
      const advice = "Write anthropic:NAME, or pass --model-url, such as http://localhost:11434/v1 for Ollama.";
      throw new PagedeltaError("bad-input", `Nothing says where the model ${JSON.stringify(name)} runs. ${advice}`);
    }
    const queryParams = Object.fromEntries(address.searchParams);
    // Azure takes a key in a header of its own.
    const headers = apiKey && "api-version" in queryParams ? { "api-key": apiKey } : undefined;
    const transformRequestBody = ({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> => ({
      ...body,
      [this.reasons ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    });
    const settings = { baseURL, apiKey, headers, transformRequestBody, ...(address.search && { queryParams }) };
    this.model = createOpenAICompatible({ ...settings, name: "compatible", supportsStructuredOutputs: true })(name);
  }

  get replyTokens(): number {
    return Math.min(REPLY_TOKENS[this.reasons ? "reasoning" : "plain"], Math.floor(this.context / 4));
  }

  /** Our count of tokens is an estimate, so a quarter of the context is left free. */
  get promptTokens(): number {
    return Math.min(PROMPT_TOKENS, Math.floor(this.context / 2));
  }

  /** Tells whether the error was one to learn from: a deployment's own name does not say what model it is. */
  adaptTo(error: unknown): boolean {
    const asksForOther = APICallError.isInstance(error) && error.responseBody?.includes("max_completion_tokens");
    if (this.reasons || !asksForOther) return false;
    this.reasons = true;
    return true;
  }
}
