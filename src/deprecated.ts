// Plumbing that the library has exported. It keeps working; new code inside the project takes it from `internal.ts`.
import * as internal from "./internal.js";

/** @deprecated Internal to pagedelta. */
export const blamingStorageState: typeof internal.blamingStorageState = internal.blamingStorageState;
/** @deprecated Internal to pagedelta. */
export const count: typeof internal.count = internal.count;
/** @deprecated Internal to pagedelta. */
export const guardRequests: typeof internal.guardRequests = internal.guardRequests;
/** @deprecated Internal to pagedelta. */
export const NOTICE: typeof internal.NOTICE = internal.NOTICE;
/** @deprecated Internal to pagedelta. */
export const parseInput: typeof internal.parseInput = internal.parseInput;
/** @deprecated Internal to pagedelta. */
export const quote: typeof internal.quote = internal.quote;
/** @deprecated Internal to pagedelta. */
export const readStorageState: typeof internal.readStorageState = internal.readStorageState;
/** @deprecated Internal to pagedelta. */
export const readUserFile: typeof internal.readUserFile = internal.readUserFile;
/** @deprecated Internal to pagedelta. */
export const shorten: typeof internal.shorten = internal.shorten;
/** @deprecated Internal to pagedelta. */
export const urlOf: typeof internal.urlOf = internal.urlOf;
/** @deprecated Internal to pagedelta. */
export const within: typeof internal.within = internal.within;
/** @deprecated Internal to pagedelta. */
export const OriginList: typeof internal.OriginList = internal.OriginList;
/** @deprecated Internal to pagedelta. */
export type GuardedRequest = internal.GuardedRequest;
/** @deprecated Internal to pagedelta. */
export type GuardOptions = internal.GuardOptions;
/** @deprecated Internal to pagedelta. */
export type RequestGuard = internal.RequestGuard;
/** @deprecated Internal to pagedelta. */
export type StorageState = internal.StorageState;
/** @deprecated Internal to pagedelta. */
export type OriginList = internal.OriginList;

/** @deprecated Internal to pagedelta. */
export class Secrets extends internal.Masker {
  add(password: string): void {
    this.addPassword(password);
  }
}

/** @deprecated Internal to pagedelta. */
export class Turns extends internal.SerialQueue {
  take<T>(job: () => Promise<T>): Promise<T> {
    return this.run(job);
  }
}
