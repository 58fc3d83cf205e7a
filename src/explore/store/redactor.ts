import { MASK } from "../../model/element.js";
import type { Masker } from "../../secrets/masker.js";
import { Replacer } from "../../secrets/replacer.js";
import { isSensitive } from "../../secrets/sensitive.js";
import { SHORTEST_SECRET, spellingsOf } from "../../secrets/spellings.js";
import { SAMPLE_PASSWORD } from "../graph/patterns.js";
import type { Settings } from "../protocol/options.js";
import { digestOf } from "../protocol/task.js";

/** Fields that hold ids, digests, pictures and words of ours. */
const OWN_FIELDS =
  /^(?:type|id|key|after|from|to|parent|state|action|role|reason|verdict|finding|listed|method|jpeg|kind|form|signature|ref|shape|startedAt|kin|tree|in|source|gesture|gestures)$/;
const WORDS = /[a-z\d]{4,}/gi;

/**
 * Keeps secrets out of the journal. What the user gave is written as a placeholder, which a resumed run fills from what
 * it is given again. What the app gave out is masked for good.
 */
export class JournalRedactor {
  /** Secrets in all their spellings, wherever they stand, and typed values where they are typed. */
  private readonly spellings = new Replacer();
  private readonly values = new Map<string, string>();
  private readonly meanings = new Map<string, string>();
  private readonly anyPlaceholder: RegExp;
  /** The words of all that is in the journal. */
  private readonly written = new Set<string>();

  /** No page knows the run's id, so none can forge a placeholder. */
  constructor(
    runId: string,
    { roles, values }: Pick<Settings, "roles" | "values">,
    private readonly masker: Masker,
  ) {
    const placeholderOf = (source: string, text: string): string => {
      const placeholder = `{{${runId}:${digestOf(source)}}}`;
      this.meanings.set(placeholder, text);
      return placeholder;
    };
    const hide = (source: string, secret: string, isHidden = true): void => {
      if (secret.length < SHORTEST_SECRET) return;
      for (const [index, text] of spellingsOf(secret).entries()) {
        const placeholder = placeholderOf(`${source} ${index}`, text);
        if (isHidden) this.spellings.add(text, placeholder);
      }
    };
    hide("sample", SAMPLE_PASSWORD);
    // A password that is also a word of the app stays whole. A stored journal may still hold its placeholder.
    for (const { name, password = "" } of roles) hide(`role ${name}`, password, masker.wouldMask(password));
    for (const [label, value] of Object.entries(values)) {
      const placeholder = placeholderOf(`value ${label}`, value);
      if (!this.values.has(value)) this.values.set(value, placeholder);
      if (isSensitive(label)) hide(`secret ${label}`, value, masker.wouldMask(value));
    }
    this.anyPlaceholder = new RegExp(`(\\{\\{${runId}:[\\w-]+\\}\\})`, "g");
  }

  redact(record: unknown): string {
    return JSON.stringify(record, (key, value: unknown) => {
      if (typeof value !== "string" || OWN_FIELDS.test(key)) return value;
      const typed = key === "value" ? this.values.get(value) : undefined;
      const named = typed ?? this.spellings.replaceIn(value);
      // A password may be a piece of a placeholder, which stands at each odd index.
      const covered = named
        .split(this.anyPlaceholder)
        .map((piece, index) => (index % 2 === 1 ? piece : this.masker.mask(piece)))
        .join("");
      this.remember(covered);
      return covered;
    });
  }

  restore(line: string): unknown {
    return JSON.parse(line, (key, value: unknown) => {
      if (typeof value !== "string" || OWN_FIELDS.test(key)) return value;
      this.remember(value);
      return value.replace(this.anyPlaceholder, (placeholder) => this.meanings.get(placeholder) ?? MASK);
    });
  }

  /** Whether a value that has only now turned out to be secret may stand in the journal. */
  mayHaveShown(secret: string): boolean {
    const isWritten = (text: string): boolean => (text.match(WORDS) ?? []).every((word) => this.written.has(word));
    return spellingsOf(secret).some(isWritten);
  }

  private remember(text: string): void {
    for (const form of text.includes("%") ? [text, text.replace(/%[\da-f]{2}/gi, " ")] : [text])
      for (const word of form.match(WORDS) ?? []) this.written.add(word);
  }
}
