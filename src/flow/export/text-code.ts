// A flow's texts as JavaScript expressions. Each goes in through JSON, and so stays a string.
import { unescape as decoded } from "node:querystring";
import { ClockNoise } from "../../effect/clock-noise.js";
import { filled, MARK, mark, outsideHoles, PLACEHOLDER } from "../../effect/marks.js";
import { Noise, SHORTEST_ID, type TextKind } from "../../effect/noise.js";
import { DAY, MINUTE } from "../../language/clock.js";
import type { StoredStep } from "../../model/step.js";
import { UNIQUE } from "../../model/unique.js";
import { SPELLINGS, type Values } from "../format/parameters.js";
import { DIGEST } from "../secrets/shown.js";

const json = JSON.stringify;
const HOLES = new RegExp(`(${/\{\{[^{}]*\}\}/.source}|${DIGEST.source})`);
const ONE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);
/** How long before a step its recording may have begun. */
const RECORDING_MS = 10 * MINUTE;

/** The name of a pattern for whatever may differ, and of one that captures a made value. */
export const [ANY, MADE] = ["ANY", "MADE"];

/** A piece of a text: its own characters, or an expression. */
type CodePiece = string | { code: string };

const isIdentifier = (name: string): boolean => /^[a-z_]\w*$/i.test(name);
export const keyCode = (name: string): string => (isIdentifier(name) ? name : json(name));
const memberCode = (name: string): string => (isIdentifier(name) ? `.${name}` : `[${json(name)}]`);

function joined(pieces: CodePiece[]): string {
  const codes = pieces.map((piece) => (typeof piece === "string" ? json(piece) : piece.code));
  return codes.filter((code) => code !== '""').join(" + ") || '""';
}

export class TextWriter {
  /** The spellings that the code so far uses, each with its function. */
  readonly spellings = new Map<string, string>();
  /** For each value that a write has made so far: its variable, if the test follows it. */
  readonly made = new Map<string, string | undefined>();
  /** What the steps so far have entered. */
  readonly typed: string[] = [];
  private noise = this.noiseAt(undefined);

  constructor(
    private readonly parameters: Values,
    private readonly secrets: string[],
  ) {}

  /** Call it before the effect of each step is written. */
  beginEffect({ action, value = [], effect }: StoredStep): void {
    if (action === "fill" || action === "type" || action === "select") this.typed.push(...[value].flat());
    for (const id of effect?.made ?? []) this.made.set(id, undefined);
    this.noise = this.noiseAt(effect?.time);
  }

  /** A text that a step enters, opens or aims at. Nothing in it may differ, so a mark that no write made is as recorded. */
  string(template: string, isAddress = false): string {
    return joined(this.piecesOf(template, isAddress));
  }

  /** A text that the page is to show, as strings with `ANY` between them. `MADE` stands for the value `sought`. */
  parts(template: string, kind: TextKind = "text", sought?: string): string[] {
    const groups: (CodePiece[] | string)[] = [];
    for (const piece of this.expectedPieces(template, kind, sought)) {
      const last = groups.at(-1);
      const pattern = typeof piece === "object" && [ANY, MADE].includes(piece.code) && piece.code;
      if (!pattern && Array.isArray(last)) last.push(piece);
      else if (last !== pattern) groups.push(pattern || [piece]);
    }
    const trimmed = (pieces: CodePiece[]): CodePiece[] =>
      pieces.map((piece, at) => {
        if (typeof piece !== "string" || kind !== "text") return piece;
        const rest = at === 0 ? piece.trimStart() : piece;
        return at === pieces.length - 1 ? rest.trimEnd() : rest;
      });
    return groups.map((group) => (Array.isArray(group) ? joined(trimmed(group)) : group)).filter((one) => one !== '""');
  }

  /** The arguments of `address`, which escapes the words itself. */
  address(url: string, sought?: string): string[] {
    return this.parts(outsideHoles(url, decoded), "parameter", sought);
  }

  private piecesOf(template: string, isAddress: boolean): CodePiece[] {
    const made = filled(template, (recorded) => (this.made.has(recorded) ? mark(recorded) : recorded));
    return made.split(HOLES).map((part, index) => {
      const code = index % 2 === 1 && this.holeCode(part, isAddress);
      return code ? { code } : part;
    });
  }

  private holeCode(hole: string, isAddress: boolean): string | undefined {
    if (!hole.startsWith("{{")) return `(await revealed(page, ${json(hole)}))`;
    if (hole.search(MARK) === 0) return this.made.get(filled(hole));
    const [, name = "", spelling = ""] = ONE_PLACEHOLDER.exec(hole) ?? [];
    if (name === "host") return this.spelt("new URL(baseUrl).host", spelling);
    const value = this.secrets.includes(name) ? `secret(${json(name)})` : this.parameterCode(name);
    if (value === undefined) return undefined;
    if (!isAddress || spelling === "encoded") return this.spelt(value, spelling);
    return spelling === "+" ? `escaped(${value}).replaceAll("%20", "+")` : `escaped(${this.spelt(value, spelling)})`;
  }

  private parameterCode(name: string): string | undefined {
    if (name === UNIQUE) return UNIQUE;
    return Object.hasOwn(this.parameters, name) ? `parameters${memberCode(name)}` : undefined;
  }

  private spelt(value: string, spelling: string): string {
    if (spelling === "" || !Object.hasOwn(SPELLINGS, spelling)) return value;
    if (spelling === "encoded") return `encodeURIComponent(${value})`;
    this.spellings.set(spelling, String(SPELLINGS[spelling]));
    return `spelt${memberCode(spelling)}(${value})`;
  }

  private expectedPieces(template: string, kind: TextKind, sought: string | undefined): CodePiece[] {
    const known = outsideHoles(template, (text) => text.replace(DIGEST, (id) => (this.made.has(id) ? id : mark(id))));
    return known.split(/(\{\{[^~{}]*\}\})/).flatMap((part, index): CodePiece[] => {
      const [, name = ""] = ONE_PLACEHOLDER.exec(part) ?? [];
      // A failed assertion prints what it expected, so a secret is never expected.
      if (name === "host" || this.secrets.includes(name)) return [{ code: ANY }];
      if (index % 2 === 1) return this.piecesOf(part, false);
      return this.noise.templateOf(part, kind).map((hole) => {
        if (typeof hole === "string") return hole;
        if (hole.isMade && hole.recorded === sought) return { code: MADE };
        // A short number may stand in a text by chance.
        return { code: (hole.isMade && hole.recorded.length >= SHORTEST_ID && this.made.get(hole.recorded)) || ANY };
      });
    });
  }

  /** The test will run on some later day. */
  private noiseAt(time: string | undefined): Noise {
    const to = Date.parse(time ?? "");
    const { typed, made } = this;
    const later = { from: to + DAY, to: to + DAY };
    const clock = time ? new ClockNoise({ from: to - RECORDING_MS, to }, later, typed) : undefined;
    return new Noise({ clock, typed, made, namesRecord: () => false });
  }
}
