import { Command } from "commander";
import { browserPath, launch, observe, VERSION } from "../index.js";

interface DoctorFlags {
  headed?: boolean;
  cdp?: string;
}

export function doctorCommand(): Command {
  return new Command("doctor")
    .description("say which browser is used, and check that it works")
    .option("--headed", "check that it can show a window")
    .option("--cdp <url>", "check a running browser instead")
    .action(run);
}

/** Each line is printed as it is known, so that an error stands under the last thing that worked. */
async function run({ headed, cdp }: DoctorFlags): Promise<void> {
  console.log(`pagedelta ${VERSION}, Node ${process.versions.node}, ${process.platform} ${process.arch}`);
  if (!cdp) console.log(`Browser: ${await browserPath()}${process.env.CHROME_PATH ? " (from CHROME_PATH)" : ""}`);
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
