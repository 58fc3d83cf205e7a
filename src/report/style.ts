export const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c2430, #e4e8ee); --soft: light-dark(#55606e, #a3adbb);
  --line: light-dark(#d9dee6, #343c48); --card: light-dark(#fff, #1d232c); --accent: light-dark(#1a56b0, #8ab8ff);
  --good: light-dark(#146434, #6fd394); --bad: light-dark(#b3261e, #ff9188); --warn: light-dark(#7a4b00, #f0c060) }
* { box-sizing: border-box }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: light-dark(#f5f7fa, #14181f);
  max-width: 80rem; margin: 0 auto; padding: 1rem 1rem 3rem; overflow-wrap: anywhere }
header p { margin: .1rem 0 0 }
h1 { margin: 0; font-size: 1.25rem }
h2 { margin: 1rem 0 .5rem; font-size: 1.2rem; outline: none }
h3 { margin: 1.25rem 0 .4rem; font-size: 1rem }
p, ol { margin: .4rem 0 }
a { color: var(--accent) }
small, .soft, dt { color: var(--soft); font-weight: normal }
.good { color: var(--good) } .bad { color: var(--bad) } .warn { color: var(--warn) } .accent { color: var(--accent) }
code, .lines, svg .name { font: 13px/1.5 ui-monospace, monospace }
img { display: block; width: 100% }

header nav { display: flex; flex-wrap: wrap; gap: 0 .25rem; margin-top: .5rem; border-bottom: 1px solid var(--line) }
header nav a { padding: .45rem .6rem; color: inherit; text-decoration: none; border-bottom: 2px solid transparent }
header nav a[aria-current] { border-color: var(--accent); font-weight: 600 }

.card, .tiles li, table, dialog, .graph, .side, .command { background: var(--card); border: 1px solid var(--line); border-radius: 8px }
.card { padding: .25rem 1rem .75rem; margin: .75rem 0 }
.tiles, .states, .lines { list-style: none; padding: 0; margin: .5rem 0 }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .6rem }
.tiles li { padding: .5rem .75rem }
.tiles a { display: block; color: inherit; text-decoration: none }
.tiles b { display: block; font-size: 1.7rem }
.lines li { white-space: pre-wrap }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: 0 1.25rem; align-items: start }
.columns img, .states img, .blank { border: 1px solid var(--line); border-radius: 4px }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .25rem 1rem; margin: .5rem 0 }
dd { margin: 0 }

.filters { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; margin: .5rem 0 }
input, select, button { font: inherit; padding: .35rem .6rem; max-width: 100% }
input, select, button { color: inherit; background: var(--card); border: 1px solid var(--soft); border-radius: 6px }
button { cursor: pointer }
input { flex: 1 1 16rem }
.more { margin-top: .6rem }
table { width: 100%; border-spacing: 0; font-size: 14px }
th, td { padding: .35rem .6rem; text-align: left; vertical-align: top }
th { white-space: nowrap }
td { border-top: 1px solid var(--line); min-width: 6rem }
td small { display: block }

.states { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(16rem, 100%), 1fr)); gap: 1rem }
.states img, .blank { aspect-ratio: 16 / 9; object-fit: cover; object-position: top }
.blank { display: grid; place-items: center; padding: 1rem; text-align: center; color: var(--soft) }
.picture { padding: 0; border: 0; background: none; cursor: zoom-in; width: 100% }
dialog { color: inherit; width: 96vw; max-width: 1400px }
dialog::backdrop { background: #000a }

.badge { display: inline-block; min-width: 3.9rem; padding: 0 .45rem; border-radius: 1rem; text-align: center; white-space: nowrap;
  font-size: 12px; font-weight: 600; line-height: 1.6; background: color-mix(in srgb, currentColor 11%, var(--card)) }
.command { display: flex; gap: 1rem; align-items: center; justify-content: space-between; padding: .4rem .4rem .4rem .75rem }
.command button { flex: none; padding: .15rem .6rem }
.verdict { padding: 1.5rem; text-align: center; font-size: 1.1rem }
.verdict b { font-size: 3rem; line-height: 1.1 }

body[data-kind=comparison] { max-width: 110rem }
aside { margin-top: 1rem }
aside ol { list-style: none; margin: 0; padding: 2px }
aside a { display: flex; gap: .5rem; align-items: baseline; padding: .45rem .5rem; border: 1px solid transparent; border-radius: 8px;
  color: inherit; text-decoration: none; font-size: 14px; line-height: 1.35 }
aside a:hover, aside a[aria-current] { background: var(--card); border-color: var(--line) }
aside a[aria-current] { border-color: var(--accent) }
aside .badge { flex: none }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 1rem; margin-top: .75rem }
.side { display: grid; grid-template-rows: subgrid; grid-row: span 3; gap: 0; overflow: hidden }
.before { --mark: light-dark(#1a56b0, #3f86f0) } .after { --mark: light-dark(#d0271d, #f04a3e) }
.side h3 { margin: 0; padding: .45rem .75rem; border-top: 3px solid var(--mark) }
.side .words { padding: 0 .75rem; background: color-mix(in srgb, var(--mark) 7%, var(--card)); border-block: 1px solid var(--line) }
.side .picture { display: block; outline-offset: -2px }
.side .blank { border: 0; margin: 0 }
.outlined { display: block; position: relative }
.outlined svg { position: absolute; inset: 0; width: 100%; height: 100% }
.outlined svg rect { fill: var(--mark); fill-opacity: .1; stroke: var(--mark); stroke-width: 2.5; vector-effect: non-scaling-stroke }

.graph { padding: .5rem; overflow: hidden }
.legend { display: flex; flex-wrap: wrap; gap: .2rem 1rem; list-style: none; padding: 0 }
.legend svg { vertical-align: middle; margin-right: .3rem }
svg path { fill: none; stroke: var(--soft) }
svg .other { stroke: var(--accent); opacity: .35 }
svg circle { fill: var(--accent); stroke: var(--accent); stroke-width: 2 }
svg .dialog circle { fill: var(--card) }
svg .failed circle { fill: var(--bad); stroke: var(--bad) }
svg rect { fill: transparent }
svg a:hover rect { fill: var(--line); opacity: .5 }
svg .name { fill: var(--ink) }
svg .action { fill: var(--soft); font-size: 12px }

@media (min-width: 1100px) {
  main:has(aside) { display: grid; grid-template-columns: 18rem minmax(0, 1fr); gap: 1.25rem; align-items: start }
  aside { order: -1; position: sticky; top: 1rem; max-height: calc(100vh - 9rem); overflow-y: auto }
}
@media (max-width: 720px) {
  thead { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden }
  table, tbody, tr, td { display: block }
  tr { padding: .4rem 0 }
  tr + tr { border-top: 1px solid var(--line) }
  td { border: 0; padding: .1rem .6rem }
  td:empty { display: none }
  td + td::before { content: attr(data-label) ": "; color: var(--soft) }
}
`;
