import { createRoot } from "react-dom/client";
import Select from "react-select";

const options = ["Clay", "Loam", "Sand", "Sandy loam"].map((label) => ({ label, value: label }));
const chosen = { soil: "", beds: "" };
window.held = () => `${chosen.soil} / ${chosen.beds}`;
const keep = (name) => (choice) => {
  chosen[name] = [choice]
    .flat()
    .map(({ label }) => label)
    .join();
};

createRoot(document.getElementById("app")).render(
  <>
    <p>Soil</p>
    <Select options={options} onChange={keep("soil")} />
    <p>Beds</p>
    <Select options={options} onChange={keep("beds")} isMulti />
  </>,
);
