// Counts the verdicts of replays: under each seed, and on the unchanged app.
import { replay } from "../../dist/flow.js";

/** A regression is expected to fail, so its replay need not wait long or go on. */
const FOR_REGRESSION = { stopAtFirst: true, timeout: 3000 };
/** These are 25 hours apart, so one of them is always on another day than this machine. */
const FAR_ZONES = ["Pacific/Kiritimati", "Pacific/Pago_Pago"];

const dayIn = (timeZone) => new Date().toLocaleDateString("en", { timeZone });

/** As a team would have it in its configuration. Gitea's footer shows the app's version. */
const IGNORE = { gitea: ["/Version: \\d/"] };

const replayOf = ({ app, flow, site }, options) =>
  replay(flow, { secrets: site.secrets, baseUrl: site.url, ignore: IGNORE[app], ...options });

/** Prints the first difference, or all of them. */
export function printFailures({ failures }, all) {
  const count = all ? undefined : 1;
  for (const { step, text, differences } of failures.slice(0, count)) {
    console.log(`  step ${step}: ${text}`);
    for (const { expected, actual } of differences.slice(0, count))
      console.log(`    expected: ${expected}\n    actual:   ${actual}`);
  }
}

async function underSeed(task, { harmless, rules: given }, browser) {
  await task.site.reset();
  const { rules } = task.site.proxy.use(given);
  const result = await replayOf(task, { browser, ...(!harmless && FOR_REGRESSION) });
  task.site.proxy.use();
  if (rules.every(({ fired }) => fired === 0)) return { result, verdict: "void" };
  if (harmless) return { result, verdict: result.passed ? "passed" : "false alarm" };
  return { result, verdict: result.passed ? "missed" : "caught" };
}

/** A flow that fails on the unchanged app would seem to catch every regression. */
async function passesUnchanged(task, { browser, verbose }) {
  await task.site.reset();
  const result = await replayOf(task, { browser, ...FOR_REGRESSION });
  if (!result.passed) console.log(`${task.id} fails on the unchanged app, so a failure is no catch`);
  printFailures(result, verbose);
  return result.passed;
}

export async function seeds(tasks, run) {
  const counts = { caught: 0, missed: 0, passed: 0, "false alarm": 0, void: 0, unproven: 0 };
  for (const task of tasks) {
    const own = run.seeds.filter((seed) => seed.app === task.app && seed.task === task.name);
    const isSound = own.every(({ harmless }) => harmless) || (await passesUnchanged(task, run));
    for (const seed of own) {
      const { result, verdict: found } = await underSeed(task, seed, run.browser);
      const verdict = found === "caught" && !isSound ? "unproven" : found;
      counts[verdict]++;
      const isRight = verdict === "caught" || verdict === "passed";
      if (!isRight) process.exitCode = 1;
      if (isRight && !run.verbose) continue;
      console.log(`${verdict}: ${task.id}: ${seed.name}`);
      printFailures(result, run.verbose && !isRight);
    }
  }
  console.log(`regressions caught: ${counts.caught} of ${counts.caught + counts.missed + counts.unproven}`);
  console.log(`harmless changes passed: ${counts.passed} of ${counts.passed + counts["false alarm"]}`);
  console.log(`void seeds, whose rules never fired: ${counts.void}`);
}

export async function steady(tasks, { browser, verbose, replays }) {
  const counts = { alarms: 0, zoned: 0, unreset: 0 };
  for (const [index, task] of tasks.entries())
    for (let round = 0; round * tasks.length + index < replays; round++) {
      const timezoneId = round % 3 === 1 ? FAR_ZONES.find((zone) => dayIn(zone) !== dayIn()) : undefined;
      const isUnreset = Boolean(task.repeatable) && round % 4 === 2;
      if (!isUnreset) await task.site.reset();
      const result = await replayOf(task, { browser, context: { timezoneId } });
      counts.alarms += Number(!result.passed);
      counts.zoned += Number(Boolean(timezoneId));
      counts.unreset += Number(isUnreset);
      if (result.passed && !verbose) continue;
      const details = [task.id, timezoneId, isUnreset && "no reset", `${result.seconds.toFixed(1)} s`];
      console.log(`${result.passed ? "passed" : "false alarm"}: ${details.filter(Boolean).join(", ")}`);
      printFailures(result, verbose);
    }
  const kinds = `${counts.zoned} on another day, ${counts.unreset} with no reset`;
  console.log(`false alarms: ${counts.alarms} in ${replays} replays (${kinds})`);
  if (counts.alarms > 0) process.exitCode = 1;
}
