// The form of JUnit XML that Jenkins, GitLab and GitHub's actions read.

import type { FileResult } from "../flow/replay/replay.js";
import { verdictLines } from "../flow/replay/verdict-text.js";

/** XML cannot hold most control codes, even escaped. */
const escaped = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, "")
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

export function junitOf(results: FileResult[]): string {
  const cases = results.map((result) => {
    const { path, seconds, failure } = result;
    const text = escaped(verdictLines(result).join("\n"));
    const message = failure && escaped(`step ${failure.step} differs: ${failure.text}`);
    const inner = failure
      ? `<failure message="${message}">${text}</failure>`
      : text && `<system-out>${text}</system-out>`;
    return `    <testcase classname="flows" name="${escaped(path)}" time="${seconds}">${inner}</testcase>`;
  });
  const time = results.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  const totals = `tests="${results.length}" failures="${results.filter(({ passed }) => !passed).length}" errors="0" time="${time}"`;
  const head = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="pagedelta replay" ${totals}>`,
  ];
  return [...head, ...cases, "  </testsuite>", "</testsuites>", ""].join("\n");
}
