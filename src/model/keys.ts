const KEY_NAMES = [
  ..."Enter Escape Tab Space Backspace Delete Insert Home End PageUp PageDown".split(" "),
  ..."ArrowUp ArrowDown ArrowLeft ArrowRight Control Shift Alt Meta ControlOrMeta".split(" "),
];
const SPELLINGS = new Map([
  ...KEY_NAMES.map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({ esc: "Escape", return: "Enter", del: "Delete", ctrl: "Control", cmd: "Meta" }),
  ...Object.entries({ up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" }),
]);

/** Playwright's name for a key as people write it. */
export const keyName = (written: string): string => SPELLINGS.get(written.toLowerCase()) ?? written;

/** The keys of a chord such as `ctrl+a` or `Shift++`. */
export const keysOf = (chord: string): string[] => chord.split(/\+(?!$)/).map(keyName);
