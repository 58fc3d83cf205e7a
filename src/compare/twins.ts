// Confirmed differences in other words and other places that most likely have one cause, and so are told as one change.
import { patternOf } from "./contrast/look.js";
import { type ActionContrast, revealsNothing, type Suspect, unsavedIn } from "./suspects.js";

/** Most forms have a name and a description, and most buttons a class or two for their style. */
const LEAST_SHARED = { fields: 3, hooks: 3, words: 3 };
/** Of the words of the shorter line. */
const WORDS_SHARE = 0.8;
/** More lines that have gone together are a part of a page, and no command with its caption. */
const LONGEST_RUN = 3;
const SCRIPT_HOOK = /(?:^| )(?:data|js)-/;

/** Two are alike if they have one name, and at least so many `traits` in common. */
interface Symptom {
  name: string;
  traits: string[];
  least: number;
  /** The differences that it accounts for. */
  found: ActionContrast[];
  /** It may be the twin of a known one, and says too little to have twins itself. */
  isFaint?: boolean;
}

export class Twins {
  private readonly known: { symptom: Symptom; group: string }[] = [];

  add(suspect: Suspect, found: ActionContrast[], group: string): void {
    for (const symptom of symptomsOf(suspect, found)) if (!symptom.isFaint) this.known.push({ symptom, group });
  }

  /** The group of each difference that has a twin. */
  of(suspect: Suspect, found: ActionContrast[]): Map<ActionContrast, string> {
    return new Map(
      symptomsOf(suspect, found).flatMap((own) => {
        const twin = this.known.find(({ symptom }) => areAlike(own, symptom));
        return twin ? own.found.map((one) => [one, twin.group] as const) : [];
      }),
    );
  }
}

const areAlike = (a: Symptom, b: Symptom): boolean =>
  a.name === b.name && a.traits.filter((one) => b.traits.includes(one)).length >= Math.min(a.least, b.least);

function symptomsOf(suspect: Suspect, all: ActionContrast[]): Symptom[] {
  const found = all.filter(({ subject, isRefusal }) => subject !== "failure" && !isRefusal);
  return [...unsavedFields(suspect, found), ...deadControl(suspect, found), ...lostLines(found)];
}

/** Forms with the same fields save one kind of record. */
function unsavedFields({ action }: Suspect, found: ActionContrast[]): Symptom[] {
  const traits = action.task.task.steps.flatMap(({ control }) => control?.name ?? []);
  const [name, other] = new Set(found.flatMap((one) => unsavedIn(action, one)?.name ?? []));
  // `first_name` says more of the record than `name` does.
  const least = LEAST_SHARED.fields - Number(/[_.[]|[a-z][A-Z]/.test(name ?? ""));
  return name && !other ? [{ name: `unsaved ${name}`, traits, least, found }] : [];
}

/**
 * The controls of one page that are built alike have one handler. So do those of any page that a script knows by the same
 * hooks, and those that one edit of a script names.
 */
function deadControl({ action, edit }: Suspect, found: ActionContrast[]): Symptom[] {
  const { task } = action;
  const { hooks, tag } = task.task.steps.at(-1)?.control ?? {};
  const went = found.filter(({ kind }) => kind === "went").length;
  const isDead = found.some(({ kind }) => kind === "broke") || revealsNothing(action, found);
  if (!hooks || !(isDead || went > 0)) return [];
  const name = `dead ${tag} ${patternOf(task.place.page.url)}`;
  const onPage = { name, traits: hooks.split(" "), least: LEAST_SHARED.hooks, found, isFaint: !isDead };
  const handlers = isDead ? [SCRIPT_HOOK.test(hooks) && `dead ${tag} ${hooks}`, edit && `dead by ${edit}`] : [];
  return [onPage, ...handlers.flatMap((handler) => (handler ? { name: handler, traits: [], least: 0, found } : []))];
}

/** A command that is gone from a toolbar is also gone from the list of commands, or from the toolbar of each record. */
function lostLines(found: ActionContrast[]): Symptom[] {
  return found.flatMap((one) => {
    const traits = wordsOf(one.lost);
    const neighbours = traits.length > 0 ? runOf(one, found) : [];
    if (traits.length < LEAST_SHARED.words || neighbours.length > LONGEST_RUN) return [];
    const least = Math.max(LEAST_SHARED.words, Math.ceil(traits.length * WORDS_SHARE));
    return { name: "lost", traits, least, found: neighbours };
  });
}

const wordsOf = (text = ""): string[] => [...new Set(text.toLowerCase().match(/\p{L}+/gu))];

const runOf = (one: ActionContrast, found: ActionContrast[]): ActionContrast[] =>
  one.run ? found.filter(({ run, look }) => run === one.run && look === one.look) : [one];
