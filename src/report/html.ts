/** A buffer is written in base64. */
type HtmlPart = Html | string | number | Buffer | undefined | false | HtmlPart[];

/** Markup of ours, with parts between its pieces. Any part that is not itself such markup is escaped. */
export class Html {
  constructor(
    readonly markup: readonly string[],
    readonly parts: HtmlPart[] = [],
  ) {}
}

/** In pieces, as a page with thousands of pictures is too long for one string. */
export function* written(part: HtmlPart): Generator<string> {
  if (part instanceof Html) {
    for (const [index, piece] of part.markup.entries()) {
      yield piece;
      yield* written(part.parts[index]);
    }
  } else if (Array.isArray(part)) for (const one of part) yield* written(one);
  else if (Buffer.isBuffer(part)) yield part.toString("base64");
  else if (part !== undefined && part !== false)
    yield String(part).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export const html = (markup: TemplateStringsArray, ...parts: HtmlPart[]): Html => new Html(markup, parts);
