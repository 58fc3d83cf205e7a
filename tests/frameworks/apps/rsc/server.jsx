import { setTimeout as sleep } from "node:timers/promises";
import { Suspense } from "react";
import { renderToPipeableStream } from "react-server-dom-webpack/server";

async function Late() {
  await sleep(600);
  return <button type="button">Late</button>;
}

function Page({ extra, armed, late }) {
  return (
    <div>
      <button type="button" disabled={!armed}>
        Fire
      </button>
      {extra && <button type="button">Extra</button>}
      {late && (
        <Suspense fallback={<p>Growing…</p>}>
          <Late />
        </Suspense>
      )}
    </div>
  );
}

export function respond(request, response) {
  const state = Object.fromEntries(new URL(request.url, "http://127.0.0.1").searchParams);
  response.setHeader("content-type", "text/x-component");
  renderToPipeableStream(<Page {...state} />, {}).pipe(response);
}
