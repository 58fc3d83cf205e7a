// https://github.com/google/google-authenticator/wiki/Key-Uri-Format
import { TOTP, URI } from "otpauth";
import { PagedeltaError } from "../model/errors.js";

export const isCodeSource = (secret: string): boolean => /^\s*otpauth:\/\//i.test(secret);

/** What is typed for a secret: the present code of an `otpauth://` URL, and any other secret as it is. */
export const typedFor = (secret: string): string => (isCodeSource(secret) ? generatorOf(secret).generate() : secret);

/** How long the present code of an `otpauth://` URL still holds, in ms. */
export const timeToNextCode = (url: string): number => generatorOf(url).remaining();

function generatorOf(url: string): TOTP {
  const fault = new PagedeltaError("bad-input", "A one-time code needs a URL like otpauth://totp/App?secret=BASE32.");
  try {
    const generator = URI.parse(url.trim());
    if (generator instanceof TOTP) return generator;
  } catch {
    // The parser's own message may quote the secret.
  }
  throw fault;
}
