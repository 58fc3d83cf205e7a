/** Markup of ours. Anything else that is put into a template is escaped. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | undefined | false | Part[];

function written(part: Part): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(written).join("");
  return part === undefined || part === false
    ? ""
    : String(part).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export const html = (strings: TemplateStringsArray, ...parts: Part[]): Html =>
  new Html(strings.map((string, index) => string + written(parts[index])).join(""));
