// One line on a terminal that is written over. A pipe gets none of it.

export function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

export const clearProgress = (): void => showProgress("");
