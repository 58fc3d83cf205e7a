import Quill from "quill";
import "quill/dist/quill.snow.css";

document.getElementById("app").innerHTML = '<div id="editor"><p>Old words</p></div>';
const quill = new Quill("#editor", { theme: "snow", placeholder: "Letter" });
window.held = () => quill.root.innerHTML;
