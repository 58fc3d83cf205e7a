import { component$, render, useStore } from "@builder.io/qwik";

export const Board = component$(() => {
  const state = useStore({ extra: false, armed: false, late: false });
  return (
    <div>
      <button type="button" onClick$={() => Object.assign(state, { extra: true })}>
        Show
      </button>
      <button type="button" onClick$={() => Object.assign(state, { extra: false })}>
        Hide
      </button>
      <button type="button" onClick$={() => Object.assign(state, { armed: true })}>
        Arm
      </button>
      <button type="button" disabled={!state.armed}>
        Fire
      </button>
      <button type="button" onClick$={() => setTimeout(() => Object.assign(state, { late: true }), 600)}>
        Later
      </button>
      <button type="button" onClick$={() => state.armed}>
        Nothing
      </button>
      {state.extra && <button type="button">Extra</button>}
      {state.late && <button type="button">Late</button>}
    </div>
  );
});

render(document.getElementById("app"), <Board />);
