import { request } from "playwright-core";

/** Posts an app's sign-in form with its hidden token, and gives the cookies as Playwright's storage state. */
export async function signIn(url, token, fields) {
  const client = await request.newContext();
  try {
    const form = await (await client.get(url)).text();
    const value = new RegExp(`name="${token}" value="([^"]*)"`).exec(form)?.[1] ?? "";
    const response = await client.post(url, { form: { ...fields, [token]: value } });
    if (!response.ok() || !(await response.text()).includes("logout")) throw new Error(`Could not sign in at ${url}`);
    return await client.storageState();
  } finally {
    await client.dispose();
  }
}
