export const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c2430, #e4e8ee); --soft: light-dark(#5b6675, #9aa5b4);
  --line: light-dark(#d9dee6, #343c48); --card: light-dark(#fff, #1d232c); --accent: light-dark(#1f5fbf, #7fb0ff);
  --good: light-dark(#17703a, #6fd394); --bad: light-dark(#b3261e, #ff9188) }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: light-dark(#f5f7fa, #14181f);
  max-width: 80rem; margin: 0 auto; padding: 1.5rem }
h1 { margin: 0; font-size: 1.5rem; overflow-wrap: anywhere }
h2 { margin: 2rem 0 .5rem; font-size: 1.15rem }
a { color: var(--accent) }
nav a { margin-right: 1rem }
p { margin: .4rem 0 }
small, .soft, dt { color: var(--soft) }
code, svg text { font-family: ui-monospace, monospace }
code { font-size: 13px; overflow-wrap: anywhere }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: .75rem }
dl div, figure, table, .graph, details { background: var(--card); border: 1px solid var(--line); border-radius: 8px }
dl div, details { padding: .5rem .75rem }
details { margin: .4rem 0 }
dd { margin: 0; font-size: 1.5rem; font-weight: 600 }
.graph { overflow: auto; max-height: 26rem; padding: .75rem }
svg path { fill: none; stroke: var(--soft) }
svg .other { stroke: var(--accent); opacity: .18 }
svg rect { fill: var(--card); stroke: var(--accent) }
svg .dialog rect { stroke: var(--good); stroke-dasharray: 4 2 }
svg .failed rect { stroke: var(--bad) }
svg text { font-size: 10px; fill: var(--ink) }
table { width: 100%; border-spacing: 0; font-size: 14px }
th, td { padding: .3rem .6rem; text-align: left; vertical-align: top }
td { border-top: 1px solid var(--line); overflow-wrap: anywhere; min-width: 4.5rem }
#endpoints table { table-layout: fixed }
#endpoints th:first-child { width: 4rem }
#endpoints th:nth-child(4) { width: 8.5rem }
input { font: inherit; width: min(24rem, 90%); padding: .35rem .6rem; margin: 0 .5rem .5rem 0 }
.states { display: grid; grid-template-columns: repeat(auto-fill, minmax(18rem, 1fr)); gap: .75rem }
figure { margin: 0; overflow: hidden }
figure:target { outline: 3px solid var(--accent) }
figure img { display: block; width: 100%; border-bottom: 1px solid var(--line) }
figcaption { padding: .5rem .75rem; overflow-wrap: anywhere }
.added { color: var(--good) }
.removed, .failed { color: var(--bad) }
`;
