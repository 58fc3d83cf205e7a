import { html, LitElement } from "lit";

class Board extends LitElement {
  static shadowRootOptions = { mode: new URLSearchParams(location.search).get("mode") };
  static properties = { extra: {}, armed: {}, late: {} };

  render() {
    const set = (change) => () => Object.assign(this, change);
    return html`
      <button @click=${set({ extra: true })}>Show</button><button @click=${set({ extra: false })}>Hide</button>
      <button @click=${set({ armed: true })}>Arm</button><button ?disabled=${!this.armed}>Fire</button>
      <button @click=${() => setTimeout(set({ late: true }), 600)}>Later</button><button @click=${set({})}>Nothing</button>
      ${this.extra ? html`<seed-chip>Extra</seed-chip>` : ""}${this.late ? html`<seed-chip>Late</seed-chip>` : ""}`;
  }
}

/** A root that is made after the first reading, inside another. */
class Chip extends LitElement {
  static shadowRootOptions = Board.shadowRootOptions;

  render() {
    return html`<button><slot></slot></button>`;
  }
}

customElements.define("seed-board", Board);
customElements.define("seed-chip", Chip);
document.body.append(new Board());
