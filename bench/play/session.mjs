// One model's way through the tasks. Each public method is a command, and returns the text to print.
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { scratchFolder } from "../apps/programs.mjs";
import { sum } from "../timing.mjs";
import { connectTo } from "../tools/launch.mjs";
import { PAGEDELTA } from "../tools/pagedelta.mjs";
import { PLAYWRIGHT } from "../tools/playwright.mjs";
import { excerptOf } from "./excerpt.mjs";

/** Playwright MCP's snapshots stay in files, which cost nothing until they are read, and it echoes no code. */
const SERVERS = { pagedelta: [...PAGEDELTA, "--no-javascript"], playwright: [...PLAYWRIGHT, "--codegen", "none"] };
/** Scripts would do a task without reading the page, and a shell shows no pictures. */
const WITHHELD = /javascript|evaluate|run_code|screenshot/;

export class PlaySession {
  #command;
  #tasks;
  #apps;
  #results = [];
  #listTokens = 0;
  /** The task in play, with its server and what it has cost so far. */
  #current;

  constructor(serverName, tasks, apps) {
    this.#command = SERVERS[serverName];
    this.#tasks = tasks;
    this.#apps = apps;
  }

  async tools() {
    const { client } = await connectTo(this.#command, scratchFolder());
    const { tools } = await client.listTools();
    await client.close();
    const entries = tools
      .filter(({ name }) => !WITHHELD.test(name))
      .map(({ name, description, inputSchema: { properties, required } }) => {
        return `${name}: ${description}\n${JSON.stringify({ properties, required })}`;
      });
    const text = [client.getInstructions() ?? [], entries].flat().join("\n\n");
    this.#listTokens = countTokens(text);
    return text;
  }

  async next() {
    if (this.#current) throw new Error("A task is in play. End it with done.");
    const task = this.#tasks[this.#results.length];
    if (!task) return "No task is left.";
    const app = this.#apps.find(({ name }) => name === task.app);
    const [folder, state] = [scratchFolder(), join(scratchFolder(), "state.json")];
    writeFileSync(state, JSON.stringify(await app.signIn()));
    const server = await connectTo([...this.#command, "--storage-state", state], folder);
    this.#current = { task, app, folder, server, calls: 0, tokens: 0 };
    const place = `Task ${this.#results.length + 1} of ${this.#tasks.length}, in ${app.name}`;
    return `${place}: ${task.text}\nYou are signed in. Start by opening ${app.url}`;
  }

  async call(tool, json = "{}") {
    const { server } = this.#inPlay();
    const args = JSON.parse(json);
    if (WITHHELD.test(tool) || /^\s*javascript:/i.test(args.url)) throw new Error("Scripts and pictures are off.");
    const { text, isError } = await server.call(tool, args);
    return this.#counted(isError ? `Error: ${text}` : text);
  }

  file(path = "", pattern = undefined, context = undefined) {
    const { folder } = this.#inPlay();
    const file = resolve(folder, path);
    if (!file.startsWith(folder + sep)) throw new Error("Give a path that a reply has named.");
    return this.#counted(excerptOf(readFileSync(file, "utf8"), pattern, context));
  }

  async done(...words) {
    const { task, app, server, calls, tokens } = this.#inPlay();
    const answer = words.join(" ");
    this.#results.push({ name: task.name, won: await task.isWon(app, answer), calls, tokens, answer });
    this.#current = undefined;
    await server.client.close();
    return `Recorded. Tasks left: ${this.#tasks.length - this.#results.length}.`;
  }

  score() {
    const total = (key) => sum(this.#results.map((result) => Number(result[key])));
    const rows = [
      ["task", "won", "calls", "tokens", "answer"],
      Array(5).fill("---"),
      ...this.#results.map(({ name, won, calls, tokens, answer }) => [name, won ? "yes" : "no", calls, tokens, answer]),
      ["total", `${total("won")} of ${this.#results.length}`, total("calls"), total("tokens"), ""],
    ];
    const table = rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
    return this.#listTokens ? `${table}\nThe tool list, not counted above: ${this.#listTokens} tokens.` : table;
  }

  async stop() {
    await this.#current?.server.client.close();
    return this.score();
  }

  #inPlay() {
    if (!this.#current) throw new Error("No task is in play. Get one with next.");
    return this.#current;
  }

  #counted(text) {
    this.#current.calls++;
    this.#current.tokens += countTokens(text);
    return text;
  }
}
