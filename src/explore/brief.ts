import { readStorageState } from "../index.js";
import type { Settings } from "./options.js";
import type { Brief } from "./queue.js";
import { isSensitive } from "./redactor.js";

/** A lane may run on another machine, so the files of saved logins are read here. */
export async function briefOf(startUrl: string, settings: Settings): Promise<Brief> {
  const { loginUrl, allowDestructive, readOnly, viewport, locale, roles, values } = settings;
  return {
    ...{ startUrl, loginUrl, allowDestructive, readOnly, viewport, locale },
    origins: [new URL(startUrl).origin, ...settings.allowOrigins],
    roles: await Promise.all(
      roles.map(async (role) =>
        role.storageState ? { ...role, saved: await readStorageState(role.storageState) } : role,
      ),
    ),
    secrets: [
      ...roles.flatMap(({ password }) => password ?? []),
      ...Object.entries(values).flatMap(([label, value]) => (isSensitive(label) ? value : [])),
    ],
  };
}

/** What the safety rules ask about whoever takes a step. */
export function standingOf({ roles }: Brief, role: string): { signedIn: boolean; otherUsers: string[] } {
  return {
    signedIn: roles.some(({ name, password, saved }) => name === role && (password ?? saved) !== undefined),
    otherUsers: roles.flatMap(({ name, user = name }) => (name === role ? [] : user)),
  };
}
