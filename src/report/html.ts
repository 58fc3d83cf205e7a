/** A page with thousands of pictures is too long for one string, so it is written in chunks of about this length. */
const CHUNK = 65_536;

/** A buffer is written in base64. */
type Part = Html | string | number | Buffer | undefined | false | Part[];

/** Markup of ours, with parts between its pieces. Any part that is not itself such markup is escaped. */
export class Html {
  constructor(
    readonly markup: readonly string[],
    readonly parts: Part[] = [],
  ) {}

  *chunks(): Generator<string> {
    let chunk = "";
    for (const text of written(this)) {
      chunk += text;
      if (chunk.length < CHUNK) continue;
      yield chunk;
      chunk = "";
    }
    yield chunk;
  }
}

function* written(part: Part): Generator<string> {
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

export const html = (markup: TemplateStringsArray, ...parts: Part[]): Html => new Html(markup, parts);
