import * as monaco from "monaco-editor/editor/editor.api";
import "monaco-editor/languages/definitions/javascript/register";

const app = document.getElementById("app");
app.style.cssText = "width: 600px; height: 200px";
const editor = monaco.editor.create(app, {
  value: "let first = 1;\nlet second = 2;",
  language: "javascript",
  ariaLabel: "Script",
  editContext: !location.search.includes("textarea"),
});
window.held = () => editor.getValue();
