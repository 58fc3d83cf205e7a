// Runs the suites that `npm test` leaves out. They wait much on installs and servers, so they run at once.
import { execFile } from "node:child_process";
import { root } from "./install.mjs";
import "./setup.mjs";
// Only one process at a time may install Debian's packages.
import "./setup-tests.mjs";

const SUITES = [["scripts/test.mjs", "--mode", "package"], ["scripts/test-frameworks.mjs"], ["scripts/test-redis.mjs"]];

for (const args of SUITES)
  execFile(process.execPath, args, { cwd: root, maxBuffer: Number.POSITIVE_INFINITY }, (error, stdout, stderr) => {
    console.log(`> node ${args.join(" ")}\n${stdout}${stderr}`);
    if (error) process.exitCode = 1;
  });
