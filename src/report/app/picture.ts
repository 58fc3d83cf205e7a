import { type Child, h } from "./dom.js";

/** Every PNG begins with these characters in base64. The other pictures are JPEGs. */
const PNG_START = "iVBORw0KGgo";

export function pictureOf(id: string, alt: string): HTMLImageElement | undefined {
  const base64 = document.getElementById(`picture-${encodeURIComponent(id)}`)?.textContent;
  if (!base64) return undefined;
  const src = `data:image/${base64.startsWith(PNG_START) ? "png" : "jpeg"};base64,${base64}`;
  return h("img", { alt, loading: "lazy", src }) as HTMLImageElement;
}

/** A picture that opens in its full size. `draw` is called for the small one and for the large one. */
export function zoomable(draw: () => HTMLElement | undefined, name = "the screenshot"): Child {
  const small = draw();
  if (!small) return h("p", { class: "blank" }, "No screenshot: the page showed a secret, or could not be drawn.");
  const close = h("form", { method: "dialog" }, h("button", "Close"));
  const dialog = h("dialog", { "aria-label": "Screenshot" }, close, draw()) as HTMLDialogElement;
  const button = h("button", { class: "picture", type: "button", "aria-label": `Enlarge ${name}` }, small);
  button.addEventListener("click", () => dialog.showModal());
  return [button, dialog];
}
