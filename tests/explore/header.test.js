import { expect, test } from "vitest";
import { conflictBetween } from "../../src/explore/store/header.ts";

const NOW = {
  ...{ startUrl: "http://app.test/admin/", origins: "http://app.test", roles: ["ada"], logins: [], labels: [] },
  ...{
    readOnly: false,
    allowDestructive: false,
    disposable: false,
    allowWrites: [],
    include: [],
    exclude: ["/admin/mail"],
  },
};

test.for([
  [{ disposable: undefined }, undefined],
  [{ startUrl: "http://app.test/********/", exclude: ["/********/mail"] }, undefined],
  [{ disposable: true }, "with --disposable"],
  [{ allowWrites: ["/rpc"] }, 'with --allow-write "/rpc"'],
  [{ startUrl: "http://app.test/shop/" }, 'at "http://app.test/shop/"'],
  [{ exclude: ["/admin/bills"] }, 'with --exclude "/admin/bills"'],
])("a run that began with %j is refused as one %s", ([then, conflict]) => {
  expect(conflictBetween({ ...NOW, ...then }, NOW)).toBe(conflict);
});
