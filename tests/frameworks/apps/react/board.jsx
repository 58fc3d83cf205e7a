import { useState } from "react";

export function Board() {
  const [extra, setExtra] = useState(false);
  const [armed, setArmed] = useState(false);
  const [late, setLate] = useState(false);
  return (
    <div>
      <button type="button" onClick={() => setExtra(true)}>
        Show
      </button>
      <button type="button" onClick={() => setExtra(false)}>
        Hide
      </button>
      <button type="button" onClick={() => setArmed(true)}>
        Arm
      </button>
      <button type="button" disabled={!armed}>
        Fire
      </button>
      <button type="button" onClick={() => setTimeout(setLate, 600, true)}>
        Later
      </button>
      <button type="button" onClick={() => setArmed(armed)}>
        Nothing
      </button>
      {extra && <button type="button">Extra</button>}
      {late && <button type="button">Late</button>}
    </div>
  );
}
