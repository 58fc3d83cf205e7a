import CodeMirror from "codemirror5";
import "codemirror5/addon/edit/closebrackets.js";
import "codemirror5/lib/codemirror.css";
import "codemirror5/mode/javascript/javascript.js";

const editor = CodeMirror(document.getElementById("app"), {
  value: "let first = 1;\nlet second = 2;",
  lineNumbers: true,
  autoCloseBrackets: true,
  screenReaderLabel: "Script",
  // It then notices at once whatever disturbs its hidden field.
  pollInterval: 1,
});
window.held = () => editor.getValue();
