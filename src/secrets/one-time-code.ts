// https://github.com/google/google-authenticator/wiki/Key-Uri-Format
import { TOTP, URI } from "otpauth";
import { PagedeltaError } from "../model/errors.js";

export const isCodeSource = (secret: string): boolean => /^\s*otpauth:\/\//i.test(secret);

/** What is typed for a secret: the present code of an `otpauth://` URL, and any other secret as it is. */
export const typedFor = (secret: string): string => (isCodeSource(secret) ? generatorOf(secret).generate() : secret);

/** How long the present code of an `otpauth://` URL still holds, in ms. */
export const timeToNextCode = (url: string): number => generatorOf(url).remaining();

/** The codes of the last `ms`, and of the next few seconds. Any other secret, and a URL with a mistake, has none. */
export function recentCodesOf(secret: string, ms = 0): string[] {
  const generator = isCodeSource(secret) ? parsed(secret) : undefined;
  if (!generator) return [];
  const period = generator.period * 1000;
  const next = Date.now() + period;
  return Array.from({ length: Math.ceil(ms / period) + 3 }, (_, back) =>
    generator.generate({ timestamp: next - back * period }),
  );
}

/** The key from which an `otpauth://` URL's codes are made, which an app shows by itself when it is set up. */
export const seedOf = (secret: string): string | undefined =>
  isCodeSource(secret) ? /[?&]secret=([^&=%\s]+)/i.exec(secret)?.[1] : undefined;

function generatorOf(url: string): TOTP {
  const generator = parsed(url);
  if (generator) return generator;
  throw new PagedeltaError("bad-input", "A one-time code needs a URL like otpauth://totp/App?secret=BASE32.");
}

function parsed(url: string): TOTP | undefined {
  try {
    const generator = URI.parse(url.trim());
    return generator instanceof TOTP ? generator : undefined;
  } catch {
    // The parser's own message may quote the secret.
    return undefined;
  }
}
