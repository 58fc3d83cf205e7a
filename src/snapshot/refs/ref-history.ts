// The refs that have been given out. Its memory is fixed, however long a page is used.

/** Two letters and three digits: few tokens, and room for 676,000 controls. */
export const REF_SOURCE = "[a-z]{2}\\d{3}";
const REF = new RegExp(`^${REF_SOURCE}$`);
const REFS = 26 * 26 * 1000;
/** The oldest are forgotten, so that there are always free refs. */
const REFS_REMEMBERED = 100_000;
const A = "a".charCodeAt(0);

export const isRef = (text: string): boolean => REF.test(text);

export function refOf(value: number): string {
  const letter = (number: number): string => String.fromCharCode(A + (Math.floor(number) % 26));
  return letter(value / 26_000) + letter(value / 1000) + String(value % 1000).padStart(3, "0");
}

const indexOf = (ref: string): number =>
  (ref.charCodeAt(0) - A) * 26_000 + (ref.charCodeAt(1) - A) * 1000 + Number(ref.slice(2));

/** For each of the latest refs, a hash of what it stood for. */
export class RefHistory {
  /** The lowest bit says that the ref has been given out. The system backs only the parts that are written to. */
  private readonly meanings = new Int32Array(REFS);
  private readonly order = new Int32Array(REFS_REMEMBERED);
  private added = 0;

  has(ref: string): boolean {
    return isRef(ref) && this.meanings[indexOf(ref)] !== 0;
  }

  /** Whether it is new, or has stood for the same. */
  allows(ref: string, meaning: number): boolean {
    const known = this.meanings[indexOf(ref)];
    return known === 0 || known === (meaning | 1);
  }

  add(ref: string, meaning: number): void {
    const index = indexOf(ref);
    if (this.meanings[index] !== 0) return;
    const slot = this.added % REFS_REMEMBERED;
    if (this.added++ >= REFS_REMEMBERED) this.meanings[this.order[slot] as number] = 0;
    this.order[slot] = index;
    this.meanings[index] = meaning | 1;
  }
}
