// Every report is one page: its data, its pictures, and the application in `app/` that shows them.
import { createHash } from "node:crypto";
import { APP } from "./app.generated.js";
import { STYLE } from "./style.js";

export type ReportKind = "run" | "replay" | "comparison";

/** A page that needs no other file, and may ask for none. It comes in pieces, as thousands of pictures are too long for one string. */
export function* documentOf(
  kind: ReportKind,
  data: unknown,
  pictures: Iterable<[id: string, image: Buffer | undefined]>,
): Generator<string> {
  const hash = createHash("sha256").update(APP).digest("base64");
  yield `<!doctype html><html lang="en"><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
    <meta name="viewport" content="width=device-width, initial-scale=1"><title>pagedelta ${kind}</title><style>${STYLE}</style>
    <body data-kind="${kind}"><noscript>This report needs JavaScript.</noscript>`;
  // With no `<` in it, no text can end its element.
  yield `<script type="application/json" id="data">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
  for (const [id, image] of pictures)
    if (image)
      yield `<script type="text/plain" id="picture-${encodeURIComponent(id)}">${image.toString("base64")}</script>`;
  yield `<script>${APP}</script></html>`;
}
