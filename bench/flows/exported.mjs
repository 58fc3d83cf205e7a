// Runs each flow's export under @playwright/test, and times it against the replay command.
import { execFile } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { exportFlow } from "../../dist/flow.js";
import { browserPath } from "../../dist/index.js";
import { scratchFolder, writeFiles } from "../apps/programs.mjs";
import { inRounds, medianOf, sum } from "../timing.mjs";

const ROUNDS = 3;
/** For a whole test. A busy machine can exceed the default of 30 s. */
const TEST_TIMEOUT_MS = 120_000;
const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const RUNNER = fileURLToPath(new URL("../../node_modules/@playwright/test", import.meta.url));

/** Resets the site, then runs a script. */
async function runScript({ site }, args, cwd) {
  await site.reset();
  const began = performance.now();
  return new Promise((resolve) =>
    execFile(process.execPath, args, { cwd, env: { ...process.env, ...site.secrets } }, (error, stdout, stderr) =>
      resolve({ passed: !error, output: stdout + stderr, seconds: (performance.now() - began) / 1000 }),
    ),
  );
}

/** The folder gets @playwright/test, and no pagedelta. */
async function runExport(task, folder) {
  const spec = `${task.id}.spec.mjs`;
  const config = {
    reporter: "line",
    timeout: TEST_TIMEOUT_MS,
    use: { launchOptions: { executablePath: await browserPath() } },
  };
  writeFiles(folder, {
    [spec]: exportFlow(task.flow, { path: task.file, baseUrl: task.site.url }),
    "playwright.config.mjs": `export default ${JSON.stringify(config)}`,
  });
  const link = join(folder, "node_modules/@playwright/test");
  mkdirSync(join(link, ".."), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(RUNNER, link);
  return runScript(task, [join(RUNNER, "cli.js"), "test", spec], folder);
}

function runReplay(task) {
  const folder = scratchFolder();
  const lines = Object.entries(task.site.secrets).map(([name, value]) => `${name}=${value}\n`);
  writeFiles(folder, { "secrets.env": lines.join("") });
  const secrets = lines.length > 0 ? ["--secrets", "secrets.env"] : [];
  return runScript(task, [COMMAND, "replay", task.file, "--base-url", task.site.url, ...secrets], folder);
}

export async function exported(tasks, { folder }) {
  let count = 0;
  for (const task of tasks) {
    const { passed, output } = await runExport(task, folder);
    if (passed) count++;
    else console.log(`${task.id}: the export failed\n${output}`);
  }
  console.log(`exports passed: ${count} of ${tasks.length}`);
  if (count < tasks.length) process.exitCode = 1;
}

export async function time(tasks, { folder }) {
  const medians = [];
  for (const task of tasks) {
    const failed = new Set();
    const secondsOf = (side, run) => async () => {
      const { passed, seconds } = await run(task, folder);
      if (!passed) failed.add(side);
      return seconds;
    };
    const rounds = await inRounds(ROUNDS, {
      ours: secondsOf("replay", runReplay),
      theirs: secondsOf("export", runExport),
    });
    if (failed.size > 0) {
      console.log(`${task.id}: not timed, as its ${[...failed].join(" and its ")} failed`);
      continue;
    }
    const [ours, theirs] = [medianOf(rounds, "ours"), medianOf(rounds, "theirs")];
    medians.push({ ours, theirs });
    console.log(`${task.id}: replay ${ours.toFixed(1)} s, export ${theirs.toFixed(1)} s`);
  }
  const ratio = sum(medians.map(({ ours }) => ours)) / sum(medians.map(({ theirs }) => theirs));
  if (medians.length > 0)
    console.log(`a replay takes ${ratio.toFixed(2)} of its export's time (${medians.length} tasks)`);
  if (ratio > 1 || medians.length < tasks.length) process.exitCode = 1;
}
