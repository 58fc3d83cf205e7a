// `pagedelta/flow`: record a task once, and replay it with no model.

export { type ExportOptions, exportFlow } from "./flow/export/export.js";
export { readFlow, writeFlow } from "./flow/format/file.js";
export { type Flow, flowSchema } from "./flow/format/format.js";
export type { SaveOptions } from "./flow/record/draft.js";
export { type Imported, importRecording } from "./flow/record/import.js";
export { FlowRecorder } from "./flow/record/recorder.js";
export { type LibraryReplayOptions, type ReplayResult, replay } from "./flow/replay/replay.js";
export type { Accepted, ReplayOptions, StepFailure } from "./flow/replay/replay-types.js";
