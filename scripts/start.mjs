// `npm start -- ARGS` runs the command line; with no arguments, it shows it at work on the example app.
import "./setup.mjs";

const DEMO_STEPS = [
  'click "Account"',
  'click "Security"',
  'click "Enable 2FA"',
  'fill "Code" 123456',
  'click "Verify"',
  'click "Download backup codes"',
];

// npm runs scripts in the project's root, but a relative path is meant from where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");

let app;
if (process.argv.length === 2) {
  const { serveApp } = await import("../examples/app/server.mjs");
  app = await serveApp();
  process.argv.push("read", app.url, ...DEMO_STEPS.flatMap((step) => ["--do", step]));
  console.log(`$ pagedelta read ${app.url}${DEMO_STEPS.map((step) => ` \\\n    --do '${step}'`).join("")}\n`);
}
await import("../dist/cli/main.js");
app?.close();
