import { contextOptions, playwrightOptionsOf, secretsIn } from "../../browser/launch/context-options.js";
import { readProfileState, readStorageState } from "../../browser/launch/storage-state.js";
import { readFlow } from "../../flow/format/file.js";
import type { Flow } from "../../flow/format/format.js";
import { assertFillable } from "../../flow/format/parameters.js";
import { PagedeltaError } from "../../index.js";
import { isDistinctive } from "../../secrets/masker.js";
import { isCodeSource, timeToNextCode } from "../../secrets/one-time-code.js";
import { isSensitive } from "../../secrets/sensitive.js";
import { globOf } from "../safety/scope.js";
import { ANONYMOUS, type Role, type Settings } from "./options.js";
import type { RoleConfig, RunConfig } from "./queue.js";

/** A lane may run on another machine, so saved logins and the profile folder are read here. */
export async function runConfigOf(startUrl: string, settings: Settings): Promise<RunConfig> {
  const { loginUrl, userDataDir, roles, values, timeout, secretFields, replayHar } = settings;
  const { origin } = new URL(startUrl);
  const context = contextOptions.strip().parse(settings);
  const flow = settings.login === undefined ? undefined : await readFlow(settings.login);
  if (flow && roles.filter(({ name }) => name !== ANONYMOUS).length > 1 && !Object.hasOwn(flow.parameters, "user"))
    throw new PagedeltaError(
      "bad-input",
      "To sign several roles in, the flow needs a parameter called user. Save it with --set user=NAME.",
    );
  // An unknown device or a malformed proxy is refused before any lane starts.
  playwrightOptionsOf(context);
  if (userDataDir !== undefined && (roles.length > 1 || roles[0]?.storageState))
    throw new PagedeltaError(
      "bad-input",
      "A profile folder is the login of one role. Give no other roles or saved logins.",
    );
  const isNamed = (label: string): boolean => secretFields.some((name) => name.toLowerCase() === label.toLowerCase());
  const withLogin = async (given: Role): Promise<RoleConfig> => {
    const { name, storageState, otp = Object.values({ ...settings.secrets, ...values }).find(isCodeSource) } = given;
    // A malformed URL is refused before any lane starts.
    if (otp !== undefined) timeToNextCode(otp);
    const hasFlow = flow && (name !== ANONYMOUS || roles.length === 1);
    const role = { ...given, otp, recorded: hasFlow ? recordedLogin(flow, given, settings.secrets) : undefined };
    if (userDataDir !== undefined) return { ...role, saved: await readProfileState(userDataDir, origin) };
    return storageState ? { ...role, saved: await readStorageState(storageState) } : role;
  };
  const publicWords = publicWordsOf([...roles, context.httpCredentials ?? {}, { password: settings.secrets.PASSWORD }]);
  return {
    ...{ startUrl, loginUrl, values, context, timeout, secretFields, replayHar },
    mode: modeOf(settings),
    allowWrites: settings.allowWrites.map(globOf),
    include: settings.include.map(globOf),
    exclude: settings.exclude.map(globOf),
    origins: [origin, ...settings.allowOrigins],
    roles: await Promise.all(roles.map(withLogin)),
    secrets: [
      ...secretsIn(context),
      ...roles.flatMap(({ password, otp }) => [password ?? [], otp ?? []].flat()),
      ...Object.values(settings.secrets),
      ...Object.entries(values).flatMap(([label, value]) =>
        isSensitive(label) || isCodeSource(value) || isNamed(label) ? value : [],
      ),
    ].filter((secret) => !publicWords.includes(secret)),
  };
}

/** What an app shows of its logins anyway, and passwords that are plain words: masking these would garble its data. */
export const publicWordsOf = (logins: Partial<Pick<Role, "name" | "user" | "password">>[]): string[] =>
  logins.flatMap(({ name = "", user = "", password = "" }) => [name, user, isDistinctive(password) ? "" : password]);

function recordedLogin(flow: Flow, role: Role, others: Record<string, string>): RoleConfig["recorded"] {
  const { user, password, otp } = role;
  const secrets = { ...others, ...(password && { PASSWORD: password }), ...(otp && { OTP: otp }) };
  assertFillable(flow, secrets);
  return { flow, secrets, set: user !== undefined && Object.hasOwn(flow.parameters, "user") ? { user } : {} };
}

function modeOf({ readOnly, allowDestructive, disposable }: Settings): RunConfig["mode"] {
  if (readOnly) return "read-only";
  return allowDestructive ? "destructive" : disposable ? "disposable" : "default";
}

export const otherUsersOf = ({ roles }: RunConfig, role: string): string[] =>
  roles.flatMap(({ name, user = name }) => (name === role ? [] : user));

export const canSignIn = ({ password, recorded }: RoleConfig): boolean =>
  password !== undefined || recorded !== undefined;
