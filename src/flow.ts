// `pagedelta/flow`: record a task once, and replay it with no model.
export type { SaveOptions } from "./flow/draft.js";
export { type ExportOptions, exportFlow } from "./flow/export.js";
export { readFlow, writeFlow } from "./flow/file.js";
export { type Effect, type Flow, type FlowStep, type FlowTarget, flowSchema } from "./flow/format.js";
export { type Imported, importRecording } from "./flow/import.js";
export { FlowRecorder } from "./flow/recorder.js";
export { type LibraryReplayOptions, type ReplayResult, replay } from "./flow/replay.js";
export type { Accepted, ReplayOptions, StepFailure } from "./flow/replay-types.js";
