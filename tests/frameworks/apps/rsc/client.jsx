import { Suspense, startTransition, use, useState } from "react";
import { createRoot } from "react-dom/client";
import { createFromFetch } from "react-server-dom-webpack/client";

const state = {};
const load = (change) => createFromFetch(fetch(`/rsc?${new URLSearchParams(Object.assign(state, change))}`));
const first = load({});

function App() {
  const [tree, setTree] = useState(first);
  const ask = (change) => () => startTransition(() => setTree(load(change)));
  return (
    <>
      <button type="button" onClick={ask({ extra: "on" })}>
        Show
      </button>
      <button type="button" onClick={ask({ extra: "" })}>
        Hide
      </button>
      <button type="button" onClick={ask({ armed: "on" })}>
        Arm
      </button>
      <button type="button" onClick={ask({ late: "on" })}>
        Later
      </button>
      <button type="button" onClick={() => setTree(tree)}>
        Nothing
      </button>
      {use(tree)}
    </>
  );
}

createRoot(document.getElementById("app")).render(
  <Suspense>
    <App />
  </Suspense>,
);
