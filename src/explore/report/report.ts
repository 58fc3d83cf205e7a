// The report is the result as data, the pictures, and the small application in `app/` that shows them.
import { documentOf } from "../../report/document.js";
import { Html, html } from "../../report/html.js";
import type { ExploreResult } from "../protocol/result.js";
import { APP } from "./app.generated.js";

export function reportOf(result: ExploreResult, screenshots: Map<string, Buffer | undefined>): Iterable<string> {
  // With no `<` in it, no text can end its element.
  const data = new Html([JSON.stringify(result).replaceAll("<", "\\u003c")]);
  const pictures = result.states.map(({ id }) => {
    const jpeg = screenshots.get(id);
    return jpeg && html`<script type="text/plain" id="picture-${id}">${jpeg}</script>`;
  });
  const body = html`<noscript>This report needs JavaScript. Its data is also in result.json.</noscript>
    <script type="application/json" id="result">${data}</script>${pictures}`;
  return documentOf({ title: `Map of ${new URL(result.startUrl).origin}`, body, script: APP });
}
