import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";

document.getElementById("app").innerHTML = '<p>Arrival <input id="arrival"></p><p>Departure <input id="departure"></p>';
const pickers = [
  flatpickr("#arrival", { defaultDate: "2031-03-09" }),
  flatpickr("#departure", { allowInput: true, defaultDate: "2031-03-10" }),
];
window.held = () => pickers.map(({ selectedDates: [date] }) => flatpickr.formatDate(date, "Y-m-d")).join();
