// What the classes of a nameless control say of it.
import { isGeneratedId } from "../../model/generated.js";
import { tidy } from "../../model/words.js";
import { plain } from "../dom/tree.js";
import { stateOfClass, withoutModuleHash } from "./state-words.js";

/** The ways in which icon sets and component libraries put a picture's name in a class. */
const ICON_CLASSES = [
  /^(?:fa|bi|ti|ri|bx|la|ph|pi|mdi|ion|icon|glyphicon|octicon|lucide|feather|codicon)[-_]+(.+)/,
  /^[a-z]+-icon-([a-z][a-z-]*)$/,
  /-([a-z][a-zA-Z]*)Icon$/,
  /^(.+)-icon$/,
];
/** Classes of icon sets that give a size or a style, not a picture. */
const ICON_MODIFIER =
  /^(?:solid|regular|light|thin|brands|duotone|fw|xs|sm|md|lg|xl|\d+x?|spin|only|btn|button|svg|start|end|.*Icon)$/;
const PREFIX_LENGTH = 3;

/** Classes that lay out or dress an element, or that a tool made up, and so say nothing of what it is for. */
const MEANINGLESS_CLASS =
  /[:[/]|^(?:btn|button|icon|item|flex|grid|block|inline|relative|absolute|hidden|group|ng|js|css|sc|jsx|svelte|rounded|cursor|bg|text|border|items|justify|[mp][trblxy]?|[wh]|size|gap)(?:$|-\d)|^(?:ng|css|sc|jsx|svelte|rounded|cursor|bg|text|border|items|justify|inline|[wh])-|(?:hover|focus|[rR]ipple)/;
/** Parts and variants that every control of its kind has. */
const COMMON_CLASS =
  /[-_](?:input\w*|thumb|slider|size[A-Z]\w*|color[A-Z]\w*|fontSize\w*)$|(?:Base|Unstyled\w*|SvgIcon|IconButton|ActionIcon)-root$/;
const CLASSES_NAMED = 2;
/** Nobody writes a longer one. */
const LONGEST_CLASS = 80;
/** What a class ends in that names one of a pair of arrows. */
const DIRECTION_CLASS =
  /^(?!fa|bi-|icon|glyphicon)[a-z-]+-(?:up|down|prev|previous|next|plus|minus|increase|decrease)$/;

const classesOf = (element: Element): string[] =>
  [...plain(element).classList].filter(({ length }) => length <= LONGEST_CLASS);

export const directionClassOf = (element: Element): string | undefined =>
  classesOf(element).find((name) => DIRECTION_CLASS.test(name));

export function classNamesOf(element: Element): string {
  const meaningful = classesOf(element)
    .map(withoutModuleHash)
    .filter((name) => !MEANINGLESS_CLASS.test(name) && !COMMON_CLASS.test(name))
    .filter((name) => !stateOfClass(name) && !isGeneratedId(name));
  return tidy(meaningful.slice(0, CLASSES_NAMED).join(" "));
}

export function iconClassOf(element: Element): string | undefined {
  const names = classesOf(element);
  // In "ui-icon ui-select-caret", "ui" is the prefix of a library.
  const isPrefix = (word: string): boolean =>
    word.length <= PREFIX_LENGTH &&
    names.some((name) => name.startsWith(`${word}-`) && !name.startsWith(`${word}-icon`));
  return ICON_CLASSES.flatMap((pattern) => names.flatMap((name) => pattern.exec(name)?.[1] ?? [])).find(
    (icon) => !ICON_MODIFIER.test(icon) && !isPrefix(icon),
  );
}
