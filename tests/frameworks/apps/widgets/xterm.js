import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";

const terminal = new Terminal({ rows: 8 });
terminal.open(document.getElementById("app"));
terminal.write("$ ");
let [received, line] = ["", ""];
terminal.onData((data) => {
  received += data;
  terminal.write(data === "\r" ? `\r\nran ${line}\r\n$ ` : data);
  line = data === "\r" ? "" : line + data;
});
window.held = () => received;
