import { basicSetup, EditorView } from "codemirror";

const view = new EditorView({
  doc: "let first = 1;\nlet second = 2;",
  extensions: [
    basicSetup,
    EditorView.contentAttributes.of({ "aria-label": "Script" }),
    EditorView.theme({ "&": { height: "200px" } }),
  ],
  parent: document.getElementById("app"),
});
window.held = () => view.state.doc.toString();
