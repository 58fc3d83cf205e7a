import { json } from "node:stream/consumers";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect } from "vitest";
import { explore } from "../../src/explore.ts";
import { ModelPlanner } from "../../src/planners/model.ts";
import { pathsOf, test } from "../support/explore.js";

const TREES =
  "alder ash beech birch box cedar elder elm fir hazel holly larch lime maple oak pine poplar rowan willow yew".split(
    " ",
  );
/** How many controls each of the five buttons that change the page adds. */
const REVEALS = { ash: 4, elm: 1, lime: 2, pine: 3, yew: 1 };
const PARTS = ["root", "bark", "leaf", "seed"];

const revealed = (tree) => PARTS.slice(0, REVEALS[tree] ?? 0).map((part) => `${tree}-${part}`);
const WOOD = TREES.map(
  (
    tree,
  ) => `<h2>The ${tree}</h2><p>The ${tree} grows along the old boundary, and is coppiced in turn with the others.</p>
    <button onclick="this.nextElementSibling.hidden = ${!REVEALS[tree]}">Survey ${tree}</button>
    <div hidden>${revealed(tree)
      .map((name) => `<button onclick="fetch('/reply?action=${name}')">${name}</button>`)
      .join("")}</div>`,
).join("");

const clicks = (refs) => JSON.stringify({ tasks: refs.map((ref) => ({ steps: [{ action: "click", ref }] })) });
const refsIn = (prompt) => [...prompt.matchAll(/\[(\w{5})\] button/g)].map(([, ref]) => ref);

/** Serves both protocols. `script` gives a reply's text, a status, or nothing to leave the call unanswered. */
function serveModel(site, script) {
  const calls = [];
  const serve = (path, wrap) =>
    site.add(async (request, response) => {
      const { system = [], messages, ...body } = await json(request);
      const prompt = [system, ...messages.map(({ content }) => content)]
        .flat()
        .map((part) => part.text ?? part)
        .join("\n");
      const reply = script(prompt, calls.push({ prompt, body, url: request.url, headers: request.headers }), body);
      if (typeof reply === "number") response.writeHead(reply, { "retry-after": "0" }).end("{}");
      else if (reply?.status)
        response.writeHead(reply.status, reply.headers).end(JSON.stringify({ error: { message: reply.message } }));
      else if (reply) response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(wrap(reply)));
    }, path);
  serve("/v1/chat/completions", (content) => ({
    choices: [{ message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: { prompt_tokens: 1000, completion_tokens: 50 },
  }));
  serve("/v1/messages", (text) => ({
    type: "message",
    content: [{ type: "text", text }],
    stop_reason: "end_turn",
    usage: { input_tokens: 1000, output_tokens: 50 },
  }));
  return calls;
}

test("20 tasks of which 5 change the page take few scans, two short re-plans, and leave no control untried", async ({
  site,
}) => {
  // This model overlooks the last control of each delta.
  const calls = serveModel(site, (prompt, call) => clicks(call === 1 ? refsIn(prompt) : refsIn(prompt).slice(0, -1)));
  const result = await explore(site.add(WOOD), { model: { name: "scripted", url: site.origin } });
  expect(result.model).toMatchObject({
    calls: 3,
    plans: 1,
    replans: 2,
    fallbacks: 0,
    inputTokens: 3000,
    outputTokens: 150,
  });
  expect(result.stats.fullScans).toBeLessThanOrEqual(7);
  const [full, ...replans] = calls.map(({ prompt }) => countTokens(prompt));
  for (const replan of replans) expect(replan).toBeLessThan(full / 4);
  expect(calls[0].prompt).toContain("profile=stable");
  expect(pathsOf(result)).toEqual(
    expect.arrayContaining(TREES.flatMap(revealed).map((name) => `/reply?action=${name}`)),
  );
  expect(result.actions.filter(({ description }) => description.includes("Survey"))).toHaveLength(20);
});

const FORM = `<input aria-label="Tree" id="t"><button onclick="fetch('/reply?action=' + t.value)">Plant</button><button onclick="fetch('/reply?action=gone')">Delete wood</button>`;
const plantOak = (prompt) => {
  const [plant, remove] = refsIn(prompt).map((ref) => ({ action: "click", ref }));
  const fill = { action: "fill", ref: /\[(\w{5})\] textbox/.exec(prompt)[1], value: "oak" };
  return JSON.stringify({ tasks: [{ steps: [remove, fill, plant] }, { steps: [remove] }] });
};

test("Anthropic's protocol works, and safety holds against a model's plan", async ({ site }) => {
  const calls = serveModel(site, plantOak);
  const result = await explore(site.add(FORM), {
    model: { name: "anthropic:claude-sonnet-5-5", url: site.origin, apiKey: "test-key" },
  });
  expect(calls[0].headers["x-api-key"]).toBe("test-key");
  expect(pathsOf(result).slice(1)).toEqual(["/reply?action=oak"]);
});

const CONTROLS = [
  { ref: "aa111", role: "textbox" },
  { ref: "bb222", role: "button" },
  { ref: "cc333", role: "button" },
];

/** Asks for one plan, with no browser. */
async function planWith(options) {
  const planner = new ModelPlanner(options);
  const text = CONTROLS.map(({ ref, role }) => `[${ref}] ${role}`).join("\n");
  const tasks = await planner.plan({ isFirst: true, text, controls: CONTROLS }, new AbortController().signal);
  return { tasks, usage: planner.memory };
}

test.for([
  ["a 429", 429],
  ["silence", undefined],
  ["prose", "Sure! Click around."],
  ["an unknown ref", clicks(["zz999"])],
  ["an unknown action", '{"tasks":[{"steps":[{"action":"upload","ref":"zz999"}]}]}'],
])("after %s the call is made again", async ([, fault], { site }) => {
  serveModel(site, (prompt, call) => (call === 1 ? fault : plantOak(prompt)));
  const { tasks, usage } = await planWith({ name: "scripted", url: site.origin, timeout: 3000 });
  expect(usage).toMatchObject({ calls: 2, plans: 1, fallbacks: 0 });
  expect(tasks[0].steps[1]).toEqual({ action: "fill", control: CONTROLS[0], value: "oak" });
});

test.for([
  [{}, 500, 3, /Server Error/],
  [{ maxCalls: 2 }, 429, 2, /cap of 2 calls/],
  [{ maxTokens: 10 }, 500, 0, /cap of 10 tokens/],
])(
  "with %j and status %i the model plans nothing, and its usage says why",
  async ([caps, status, calls, cause], { site }) => {
    serveModel(site, () => status);
    const { tasks, usage } = await planWith({ name: "scripted", url: site.origin, ...caps });
    expect([tasks, usage]).toMatchObject([[], { calls, fallbacks: 1, lastFailure: expect.stringMatching(cause) }]);
  },
);

test("when the model fails, the built-in planner goes on, and the result says so", async ({ site }) => {
  serveModel(site, () => 401);
  const result = await explore(site.add(FORM), { model: { name: "scripted", url: site.origin } });
  expect(result.model).toMatchObject({ calls: 1, fallbacks: 1, lastFailure: expect.stringMatching(/Unauthorized/) });
  expect(result.endpoints.findLast(({ withheld }) => !withheld).url).toMatch(/action=sample\d/);
});

test("a service is asked as it wants: its query kept, its name for the limit, and its 429s waited out", async ({
  site,
}) => {
  const calls = serveModel(site, (prompt, call, body) => {
    if ("max_tokens" in body) return { status: 400, message: "Use 'max_completion_tokens' instead." };
    return call <= 5 ? { status: 429, headers: { "retry-after": new Date().toUTCString() } } : plantOak(prompt);
  });
  const url = `${site.origin}/v1/chat/completions?api-version=2031-03-01`;
  const { usage } = await planWith({ name: "deployment", url, apiKey: "test-key" });
  expect(usage).toMatchObject({ calls: 6, plans: 1, fallbacks: 0 });
  expect(calls[5]).toMatchObject({ url: url.replace(site.origin, ""), headers: { "api-key": "test-key" } });
});

test("a prompt fits the model's context, and has none of the user's values", async ({ site }) => {
  const calls = serveModel(site, () => clicks([]));
  const page = `<p>Your plot is row-seven.</p>${WOOD.replace(/<button.*/g, "").repeat(20)}`;
  const model = { name: "gpt-5-mini", url: site.origin, context: 4096 };
  await explore(site.add(page), { model, values: { Plot: "row-seven" } });
  const [{ prompt, body }] = calls;
  expect(prompt).toContain("Your plot is ********.");
  expect(countTokens(prompt) + body.max_completion_tokens).toBeLessThan(4096);
});
