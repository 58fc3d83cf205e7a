import { z } from "zod";
import { exploreOptions } from "../explore/protocol/options.js";

export const DEFAULT_SECONDS = 300;

export const compareOptions = exploreOptions.omit({ readOnly: true, disposable: true, replayHar: true }).extend({
  /** The folder for `changes.json`, `summary.md`, `report.html`, the flows and both runs. */
  out: z.string().min(1),
  /** In seconds. A resumed comparison has it anew. */
  maxTime: exploreOptions.shape.maxTime.unwrap().default(DEFAULT_SECONDS),
  /** Puts the data of the version at an address back. Without it, no write is sent. */
  reset: z.custom<(url: string) => Promise<void>>((given) => typeof given === "function").optional(),
  /** The files of recorded flows, which are compared too. */
  flows: z.array(z.string().min(1)).default([]),
  /** Words or `/patterns/`. A difference that has one does not count. */
  ignore: z.array(z.string().min(1)).default([]),
  /** Replaces the stored run with the new version's. */
  accept: z.boolean().default(false),
});

export type CompareOptions = z.input<typeof compareOptions>;
export type CompareSettings = z.output<typeof compareOptions>;
