import { createHash } from "node:crypto";
import { Html, html, written } from "./html.js";
import { STYLE } from "./style.js";

interface ReportParts {
  title: string;
  body: Html;
  /** Our own code, which is the only script that may run. */
  script?: string;
}

/** A page that needs no other file, and may ask for none. */
export function documentOf({ title, body, script }: ReportParts): Iterable<string> {
  const allowed = script ? `; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'` : "";
  const page = html`<!doctype html><html lang="en"><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'${allowed}">
    <meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title><style>${new Html([STYLE])}</style>
    <body>${body}${script && html`<script>${new Html([script])}</script>`}</html>`;
  return written(page);
}
