import Sortable from "sortablejs";

const column = (title, cards) =>
  `<section style="width: 200px"><h2>${title}</h2><div class="cards" style="min-height: 200px">${cards.map((card) => `<div class="card" style="padding: 12px">${card}</div>`).join("")}</div></section>`;
const app = document.getElementById("app");
app.style.display = "flex";
app.innerHTML = column("Open", ["Dig", "Rake", "Sow", "Water"]) + column("Doing", ["Weed"]) + column("Done", []);
const lists = [...document.querySelectorAll(".cards")];
for (const list of lists)
  Sortable.create(list, { group: "cards", animation: 150, forceFallback: location.search.includes("fallback") });
window.held = () => lists.map((list) => [...list.children].map((card) => card.textContent).join()).join(" / ");
