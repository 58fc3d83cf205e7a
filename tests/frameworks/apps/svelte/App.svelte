<script>
let extra = $state(false);
let armed = $state(false);
let late = $state(false);
let open = $state(false);
let code = $state("");
const rows = $state(["Leek", "Kale", "Bean"]);
// Svelte has no portal of its own; an action is the usual way.
const portal = (node) => void document.body.append(node);
</script>

<button onclick={() => (extra = true)}>Show</button>
<button onclick={() => (extra = false)}>Hide</button>
<button onclick={() => (armed = true)}>Arm</button>
<button disabled={!armed}>Fire</button>
<button onclick={() => setTimeout(() => (late = true), 600)}>Later</button>
<button onclick={() => {}}>Nothing</button>
{#if extra}<button>Extra</button>{/if}
{#if late}<button>Late</button>{/if}
<ul>
  {#each rows as row, at (row)}<li>{row} <button onclick={() => rows.splice(at, 1)}>Drop</button></li>{/each}
</ul>
<button onclick={() => rows.reverse()}>Reverse</button>
<button onclick={() => (open = true)}>Open</button>
{#if open}<button use:portal>Ported</button>{/if}
<input aria-label="Code" bind:value={() => code, (typed) => (code = typed.replace(/\D/g, ""))} />
<p>Code is {code}.</p>
