// The form of JUnit XML that Jenkins, GitLab and GitHub's actions read.
import { type ExploreResult, FINDING_KINDS, type FindingKind } from "../explore/protocol/result.js";
import { findingFileOf, placeText } from "../explore/report/wording.js";
import type { FileResult } from "../flow/replay/replay.js";
import { verdictLines } from "../flow/replay/verdict-text.js";

interface TestCase {
  classname: string;
  name: string;
  seconds?: number;
  /** Why it failed, in one line. */
  failure?: string;
  lines: string[];
}

/** XML cannot hold most control codes, even escaped. */
const escaped = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]/gu, "")
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

function junitOf(suite: string, cases: TestCase[], seconds: number): string {
  const elements = cases.map(({ classname, name, seconds = 0, failure, lines }) => {
    const text = escaped(lines.join("\n"));
    const inner = failure
      ? `<failure message="${escaped(failure)}">${text}</failure>`
      : text && `<system-out>${text}</system-out>`;
    return `    <testcase classname="${classname}" name="${escaped(name)}" time="${seconds}">${inner}</testcase>`;
  });
  const totals = `tests="${cases.length}" failures="${cases.filter(({ failure }) => failure).length}" errors="0" time="${seconds.toFixed(3)}"`;
  const head = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${suite}" ${totals}>`,
  ];
  return [...head, ...elements, "  </testsuite>", "</testsuites>", ""].join("\n");
}

export function replayJunitOf(results: FileResult[]): string {
  const cases = results.map((result): TestCase => {
    const { path: name, seconds, failure } = result;
    const message = failure && `step ${failure.step} differs: ${failure.text}`;
    return { classname: "flows", name, seconds, failure: message, lines: verdictLines(result) };
  });
  return junitOf(
    "pagedelta replay",
    cases,
    results.reduce((sum, { seconds }) => sum + seconds, 0),
  );
}

/** Each finding is a case, which fails if its kind is one of `failing`. A kind with no finding is one case that passes. */
export function runJunitOf(
  { findings, seconds }: ExploreResult,
  failing: readonly FindingKind[] = FINDING_KINDS,
): string {
  const cases = FINDING_KINDS.flatMap((kind): TestCase[] => {
    const own = findings.filter((finding) => finding.kind === kind);
    if (own.length === 0) return [{ classname: kind, name: `no ${kind}`, lines: [] }];
    return own.map(({ id, summary, evidence, places }) => ({
      classname: kind,
      name: summary,
      failure: failing.includes(kind) ? summary : undefined,
      lines: [...evidence, ...places.map(placeText), `Its flow is ${findingFileOf(id)}.`],
    }));
  });
  return junitOf("pagedelta explore", cases, seconds);
}
