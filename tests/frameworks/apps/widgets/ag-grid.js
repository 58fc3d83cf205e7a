import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";

ModuleRegistry.registerModules([AllCommunityModule]);
const app = document.getElementById("app");
app.style.cssText = "width: 700px; height: 300px";
const rowData = Array.from({ length: 200 }, (_, n) => ({
  order: 1001 + n,
  crop: ["Leek", "Kale", "Pea"][n % 3],
  packets: n,
}));
const grid = createGrid(app, {
  rowData,
  rowSelection: { mode: "multiRow" },
  columnDefs: [{ field: "order" }, { field: "crop", editable: true }, { field: "packets" }],
});
window.held = () =>
  grid
    .getSelectedRows()
    .map(({ order, crop }) => `${order} ${crop}`)
    .join();
