// Playwright takes a stack trace for each message, and mapping those to the source cost a worker an eighth of its time.
const mapped = Error.prepareStackTrace;

// Those traces come from errors with no message, which no report shows.
if (mapped && !mapped.skipsPlaywright) {
  const prepare = (error, frames) =>
    error.message === "" ? ["Error", ...frames].join("\n    at ") : mapped(error, frames);
  Error.prepareStackTrace = Object.assign(prepare, { skipsPlaywright: true });
}
