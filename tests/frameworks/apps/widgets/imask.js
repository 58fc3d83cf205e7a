import IMask from "imask";

document.getElementById("app").innerHTML =
  '<label>Phone <input id="phone"></label><label>Amount <input id="amount"></label><label>Born <input id="born"></label>';
const masks = [
  IMask(document.getElementById("phone"), { mask: "+{1} (000) 000-0000", lazy: false }),
  IMask(document.getElementById("amount"), { mask: Number, radix: ".", mapToRadix: [], thousandsSeparator: "," }),
  IMask(document.getElementById("born"), { mask: Date, lazy: false }),
];
window.held = () => masks.map(({ value }) => value).join(" / ");
