// Pages with secrets, for the tests of replays and of exports.
import { URI } from "otpauth";

export const [KEY, OTHER_KEY] = ["q8Zr2LmX4vTb9NcK1pWy6HdJ3s", "T5gB7nYu2Mk8Lo1Pz4Xc6Vd9Wq"];
export const OTP = "otpauth://totp/Farm?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

export const keyList = (
  keys,
) => `<ul>${keys.map((key) => `<li>${key} <button onclick="drop(this)">Poista</button>`).join("")}</ul><p id="p"></p>
  <script>const drop = async (button) => {
    const key = window.wrong ?? button.previousSibling.data.trim();
    await fetch("/api/drop/" + key, { method: "POST" });
    p.textContent = "Poistettu " + key;
  }</script>`;

export const presentCode = () => URI.parse(OTP).generate();

export const CODE_APP = {
  "/": '<form method="post" action="/in"><input name="k" aria-label="Koodi"><button>Jatka</button></form>',
  "/in": (_url, _reply, body) =>
    URI.parse(OTP).validate({ token: body.slice(2), window: 10 }) === null
      ? "<h1>Virhe</h1>"
      : `<h1>Oikein ${body.slice(2)}</h1>`,
};
