import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { SHOP_PASSWORD, startShop } from "./shop.js";

export const flowIn = (folder, name = "flow.json") => JSON.parse(readFileSync(join(folder, name), "utf8"));
export const stepsIn = (folder) =>
  flowIn(folder).steps.map(({ action, target, value }) =>
    [action, target?.label, target?.row, value].filter(Boolean).join(" "),
  );

export async function shopIn(folder) {
  const shop = await startShop();
  onTestFinished(shop.close);
  writeFileSync(join(folder, "secrets.env"), `PASSWORD=${SHOP_PASSWORD}`);
  return shop;
}
