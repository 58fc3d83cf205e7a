// An agent's loop: one reading, then an outcome for each step. Run: node examples/agent-loop.mjs
// With MODEL_URL (an OpenAI-compatible server), MODEL and perhaps MODEL_KEY set, a model chooses the steps.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";
import { launch, observe, PagedeltaError } from "pagedelta";
import { serveApp } from "./app/server.mjs";

const { MODEL_URL, MODEL, MODEL_KEY } = process.env;
const MOST_STEPS = 12;
const SYSTEM = `Turn on two-factor sign-in; the code is 123456. Answer with one step as JSON, such as
{"action":"click","ref":"ab123"} or {"action":"fill","ref":"ab123","value":"text"}, or with null when you are done.`;

async function askModel(messages) {
  const model = createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY })(MODEL);
  return (await generateText({ model, system: SYSTEM, messages })).text;
}

/** Stands in for a model. It too knows the page only from the messages. */
function followScript(messages) {
  const label = ["Account", "Security", "Enable 2FA", "Code", "Verify"][(messages.length - 1) / 2];
  if (!label) return "null";
  const [, ref] = new RegExp(`\\[(\\w+)\\] \\w+ "${label}"`).exec(messages.map(({ content }) => content).join("\n"));
  return JSON.stringify(label === "Code" ? { action: "fill", ref, value: "123456" } : { action: "click", ref });
}

const app = await serveApp();
const browser = await launch();
try {
  const observer = await observe(await browser.newPage());
  await observer.goto(app.url);
  const messages = [];
  const say = (role, content) => {
    messages.push({ role, content });
    console.log(`${content}\n`);
  };

  say("user", (await observer.read()).text);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const answer = await (MODEL_URL ? askModel : followScript)(messages);
    say("assistant", answer);
    try {
      const step = JSON.parse(answer);
      if (step === null) break;
      say("user", (await observer.act(step)).text);
    } catch (error) {
      // A refusal names its cause, so that the model can try something else.
      if (!(error instanceof PagedeltaError || error instanceof SyntaxError)) throw error;
      say("user", error.message);
    }
  }
} finally {
  await browser.close();
  app.close();
}
