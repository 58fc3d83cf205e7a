import { expect, test } from "vitest";
import { Patterns } from "../../src/explore/graph/patterns.ts";
import { globOf, PathScope } from "../../src/explore/safety/scope.ts";
import { Masker } from "../../src/secrets/masker.ts";

test.for([
  ["/items/12/", "/items/{id}"],
  ["/u/3f9a1c7e-52b4-4d0a-9c1e-7be2a6d04f18/edit?sort=name", "/u/{id}/edit"],
  ["/calendar/2031-03/march", "/calendar/{id}/{id}"],
  ["/orders/ORD-1042.pdf", "/orders/{id}.pdf"],
  ["/forms/02-post-form", "/forms/02-post-form"],
  ["/pages/10.php", "/pages/10.php"],
  ["/posts/1042-my-first-post", "/posts/{id}"],
  ["/wiki?do[save]=1&id=start", "/wiki?do=save"],
  ["/api/v1/2fa/step2", "/api/v1/2fa/step2"],
  ["/index.php?page=about&id=7", "/index.php?page=about"],
  ["/list?page=2#top", "/list"],
  ["/#/users/7?tab=posts", "/#/users/{id}?tab=posts"],
])("%s has the pattern %s", ([path, pattern]) => {
  expect(new Patterns().page(`http://app.test${path}`)).toBe(`http://app.test${pattern}`);
});

test("a learned name folds at its own position, and nowhere else", () => {
  const patterns = new Patterns();
  patterns.learn("http://app.test/fruit", "fig");
  const paths = ["/fruit/fig/ripen", "/api/fruit/fig", "/fig", "/jam/fig", "/fruit/fig/fig"];
  expect(paths.map((path) => patterns.page(`http://app.test${path}`).slice(15))).toEqual([
    "/fruit/{name}/ripen",
    "/api/fruit/{name}",
    "/fig",
    "/jam/fig",
    "/fruit/{name}/fig",
  ]);
});

test.for([
  [
    "/billing/**",
    ["/billing", "/billing/", "/billing/a/b", "/Billing/x", "/%62illing/x", "//billing/x"],
    ["/billings", "/shop/billing"],
  ],
  ["billing", ["/billing", "/billing/a"], ["/billing2"]],
  [" http://app.test/*/edit ", ["/a/edit"], ["/a/b/edit", "/edit"]],
  ["**/*.pdf", ["/a.pdf", "/a/b.pdf"], ["/apdf"]],
])("the glob %j excludes %j, and not %j", ([typed, inside, outside]) => {
  const scope = new PathScope([], [globOf(typed)]);
  expect([...inside, ...outside].filter((path) => scope.excludes(`http://app.test${path}`))).toEqual(inside);
});

test.for([
  ["x", "9f86d081884c7d659a2feaa0c55ad015", true],
  ["x", "Zk3pQ9vL2mXa7RtB4yWc8N", true],
  ["commit", "9f86d081884c7d659a2feaa0c55ad015", false],
  ["x", "3f9a1c7e-52b4-4d0a-9c1e-7be2a6d04f18", false],
  ["x", "createOrderFromBasket2031", false],
  ["x", "2031-03-10T10:30:00.000Z", false],
  ["Plot", "kale", true],
])("the field %s=%s is masked: %s", ([name, value, isMasked]) => {
  expect(Masker.strict([], ["plot"]).field(name, value) !== value).toBe(isMasked);
});

test("a secret is masked by its name, then wherever its value turns up, in any spelling", () => {
  const masker = Masker.strict();
  masker.addSecret("a b&c");
  masker.suspect("english");
  expect(masker.field("Authorization", "Bearer k3y-k3y-k3y")).toBe("********");
  expect(masker.mask("http://me:pw@h/k3y-k3y-k3y?q=a+b%26c&api_key=1&l=english a b&c")).toBe(
    "http://********@h/********?q=********&api_key=********&l=english ********",
  );
});
