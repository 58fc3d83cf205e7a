import Tagify from "@yaireo/tagify";
import "@yaireo/tagify/dist/tagify.css";

document.getElementById("app").innerHTML = '<div>Labels</div><input value="leek">';
const tagify = new Tagify(document.querySelector("input"), { whitelist: ["urgent", "billing", "harvest"] });
window.held = () => tagify.value.map(({ value }) => value).join();
