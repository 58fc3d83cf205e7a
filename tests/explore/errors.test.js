import { expect, test } from "vitest";
import { appErrorsIn } from "../../src/explore/findings/errors.ts";

const [LOST, OTHER] = ["TypeError: Failed to fetch", "TypeError: beds is undefined"];
const unanswered = (method, url) => ({ method, url, status: 0 });

test.for([
  ["is the explorer's doing if it withheld the request", [unanswered("POST", "/beds")], ["POST /beds"], [OTHER]],
  ["is the app's if nothing was withheld", [unanswered("POST", "/beds")], [], [LOST, OTHER]],
  [
    "is the app's if a request that was sent got no reply either",
    [unanswered("POST", "/beds"), unanswered("GET", "/seeds")],
    ["POST /beds"],
    [LOST, OTHER],
  ],
])("a failure to fetch %s", ([, requests, withheld, errors]) => {
  expect(appErrorsIn({ way: [], effect: { requests, errors: [LOST, OTHER] }, withheld })).toEqual(errors);
});
