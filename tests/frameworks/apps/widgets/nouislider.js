import noUiSlider from "nouislider";
import "nouislider/dist/nouislider.css";

const app = document.getElementById("app");
app.style.cssText = "width: 400px; margin: 40px";
const slider = noUiSlider.create(app, {
  start: [200, 800],
  step: 1,
  range: { min: 0, max: 5000 },
  handleAttributes: [{ "aria-label": "From" }, { "aria-label": "To" }],
});
window.held = () => slider.get(true).map(Math.round).join();
