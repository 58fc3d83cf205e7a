// How much of what Playwright's snapshot says a reading says too.

const CONTROL_ROLES = new Set(
  "button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio radio searchbox slider spinbutton switch tab textbox treeitem".split(
    " ",
  ),
);
/** `- role "name" [attribute]: text`, where YAML may have put all before the colon in single quotes. */
const SNAPSHOT_LINE = /^\s*- '?([\w/]+)(?: ("(?:[^"\\]|\\.)*"))?((?: \[[^\]]*\])*)'?(?::\s*(.*))?$/;

const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function nodesOf(snapshot) {
  return snapshot.split("\n").flatMap((line) => {
    const [, role, name = '""', attributes, text = ""] = SNAPSHOT_LINE.exec(line) ?? [];
    if (!role || role === "/url") return [];
    // The snapshot gives a ref only to what is visible.
    return { role, name: JSON.parse(name), text: text.replace(/\\[nt]/g, " "), visible: attributes.includes("[ref=") };
  });
}

/** Runs in the page. The snapshot lists what a closed fold clips away, if the fold keeps some padding; this hides it. */
export function hideFolded() {
  const isFolded = (element) => {
    const { overflowY, paddingTop, paddingBottom } = getComputedStyle(element);
    const padding = Number.parseFloat(paddingTop) + Number.parseFloat(paddingBottom);
    return overflowY === "hidden" && padding > 0 && element.clientHeight <= padding;
  };
  for (const fold of [...document.querySelectorAll("body *")].filter(isFolded)) fold.style.visibility = "hidden";
}

/** Distinct words are compared, because the snapshot repeats a text as the name of each element around it. */
export function wordsKept(snapshot, reading) {
  const wanted = new Set(nodesOf(snapshot).flatMap(({ name, text }) => wordsIn(`${name} ${text}`)));
  const said = new Set(wordsIn(reading.text.replace(/\[[a-z]{2}\d{3}\]|\\n/g, " ")));
  return share([...wanted], (word) => said.has(word));
}

/** Each visible control of the snapshot needs a partner of its own, with the same role and name. */
export function controlsKept(snapshot, reading) {
  const keyOf = (name) => wordsIn(name).join("").slice(0, 100);
  const free = reading.elements.map(({ role, label }) => ({ role, key: keyOf(label) }));
  const wanted = nodesOf(snapshot).filter(({ role, visible }) => visible && CONTROL_ROLES.has(role));
  const take = ({ role, name }) => {
    // The snapshot leaves out a name that the lines below it spell out.
    const at = free.findIndex((control) => control.role === role && (name === "" || control.key === keyOf(name)));
    return at >= 0 && free.splice(at, 1).length > 0;
  };
  return share(
    wanted.toSorted((a, b) => Number(a.name === "") - Number(b.name === "")),
    take,
  );
}

function share(items, isKept) {
  const lost = items.filter((item) => !isKept(item));
  return { share: items.length === 0 ? 1 : 1 - lost.length / items.length, lost };
}
