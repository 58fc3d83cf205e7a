import { Command } from "commander";
import { RUNNING_BROWSER } from "../browser/attach/attach.js";
import { sandboxNeedsPackage, whyNoSandbox } from "../browser/launch/sandbox.js";
import { snapOf } from "../browser/launch/snap.js";
import { browserPath, launch, observe, VERSION } from "../index.js";
import { type BrowserFlags, cdpUrlOf, withAttachFlags } from "./flags/browser-flags.js";

export function doctorCommand(): Command {
  const command = new Command("doctor")
    .description("say which browser is used, and check that it works")
    .option("--headed", "check that it can show a window")
    .action(run);
  return withAttachFlags(command);
}

function describeStart(path: string): void {
  console.log(`Browser: ${path}${process.env.CHROME_PATH ? " (from CHROME_PATH)" : ""}`);
  if (snapOf(path)) console.log("It is a snap, so it opens and uploads only files that are in your home folder.");
  const reason = whyNoSandbox();
  const limit = sandboxNeedsPackage() ? "; AppArmor allows it only to a browser that has a profile" : "";
  console.log(`Sandbox: ${reason ? `off, as ${reason}` : `on${limit}`}`);
}

/** Each line is printed as it is known, so that an error stands under the last thing that worked. */
async function run({ headed, ...flags }: BrowserFlags): Promise<void> {
  const cdp = cdpUrlOf(flags);
  console.log(`pagedelta ${VERSION}, Node ${process.versions.node}, ${process.platform} ${process.arch}`);
  if (!cdp) describeStart(await browserPath());
  if (cdp?.startsWith(RUNNING_BROWSER)) console.log("Looking for your browser. If it asks, press Allow.");
  const browser = await launch({ headless: !headed, cdpUrl: cdp });
  try {
    console.log(`Version: ${browser.version()}`);
    const page = await browser.newPage();
    await page.setContent("<button>Ready</button>");
    const observer = await observe(page);
    await observer.read();
    await observer.act({ action: "click", ref: (await observer.find("Ready")).ref });
    await page.close();
    console.log(`It ${cdp ? "answers" : "starts"}, and a page can be read and clicked.`);
  } finally {
    await browser.close();
  }
}
