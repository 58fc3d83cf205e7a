import { contextOptions, playwrightOptionsOf, secretsIn } from "../../browser/context-options.js";
import { readProfileState, readStorageState } from "../../browser/storage-state.js";
import { PagedeltaError } from "../../index.js";
import { isSensitive } from "../../secrets/sensitive.js";
import { globOf } from "../safety/scope.js";
import type { Role, Settings } from "./options.js";
import type { RunConfig } from "./queue.js";

/** A lane may run on another machine, so saved logins and the profile folder are read here. */
export async function runConfigOf(startUrl: string, settings: Settings): Promise<RunConfig> {
  const { loginUrl, allowDestructive, readOnly, userDataDir, roles, values, timeout, secretFields, replayHar } =
    settings;
  const { origin } = new URL(startUrl);
  const context = contextOptions.strip().parse(settings);
  // An unknown device or a malformed proxy is refused before any lane starts.
  playwrightOptionsOf(context);
  if (userDataDir !== undefined && (roles.length > 1 || roles[0]?.storageState))
    throw new PagedeltaError(
      "bad-input",
      "A profile folder is the login of one role. Give no other roles or saved logins.",
    );
  const isNamed = (label: string): boolean => secretFields.some((name) => name.toLowerCase() === label.toLowerCase());
  const withLogin = async (role: Role): Promise<RunConfig["roles"][number]> => {
    if (userDataDir !== undefined) return { ...role, saved: await readProfileState(userDataDir, origin) };
    return role.storageState ? { ...role, saved: await readStorageState(role.storageState) } : role;
  };
  return {
    ...{ startUrl, loginUrl, allowDestructive, readOnly, context, timeout, secretFields, replayHar },
    include: settings.include.map(globOf),
    exclude: settings.exclude.map(globOf),
    origins: [origin, ...settings.allowOrigins],
    roles: await Promise.all(roles.map(withLogin)),
    secrets: [
      ...secretsIn(context),
      ...roles.flatMap(({ password }) => password ?? []),
      ...Object.entries(values).flatMap(([label, value]) => (isSensitive(label) || isNamed(label) ? value : [])),
    ],
  };
}

/** What the safety rules ask about whoever takes a step. */
export function identityOf({ roles }: RunConfig, role: string): { signedIn: boolean; otherUsers: string[] } {
  return {
    signedIn: roles.some(({ name, password, saved }) => name === role && (password ?? saved) !== undefined),
    otherUsers: roles.flatMap(({ name, user = name }) => (name === role ? [] : user)),
  };
}
