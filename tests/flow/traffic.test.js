import { EventEmitter } from "node:events";
import { expect, test } from "vitest";
import { BaseUrl } from "../../src/flow/format/parameters.ts";
import { TabTraffic } from "../../src/flow/traffic.ts";

test("a step keeps its requests, however many the page sends before its effect is made", () => {
  const page = Object.assign(new EventEmitter(), { evaluate: async () => "UTC" });
  const traffic = new TabTraffic(page, String);
  const send = (method, path) =>
    page.emit("request", {
      ...{ method: () => method, url: () => `http://app.test${path}`, resourceType: () => "fetch" },
      ...{ redirectedFrom: () => null, postData: () => null, headers: () => ({}) },
    });
  send("POST", "/order");
  const share = traffic.shareOf({ start: 0, end: Number.POSITIVE_INFINITY });
  for (let sent = 0; sent < 5000; sent++) send("GET", "/poll");
  expect(share(new BaseUrl("http://app.test"), []).requests).toMatchObject([{ method: "POST", url: "/order" }]);
});
