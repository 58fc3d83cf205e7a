import { useState } from "react";
import { createPortal } from "react-dom";
import { createRoot } from "react-dom/client";
import { Board } from "./board.jsx";

function App() {
  const [rows, setRows] = useState(["Leek", "Kale", "Bean"]);
  const [open, setOpen] = useState(false);
  const [code, setCode] = useState("");
  return (
    <>
      <Board />
      <ul>
        {rows.map((row) => (
          <li key={row}>
            {row}{" "}
            <button type="button" onClick={() => setRows(rows.filter((other) => other !== row))}>
              Drop
            </button>
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => setRows(rows.toReversed())}>
        Reverse
      </button>
      <button type="button" onClick={() => setOpen(true)}>
        Open
      </button>
      {open && createPortal(<button type="button">Ported</button>, document.body)}
      <input aria-label="Code" value={code} onChange={({ target }) => setCode(target.value.replace(/\D/g, ""))} />
      <p>Code is {code}.</p>
    </>
  );
}

createRoot(document.getElementById("app")).render(<App />);
