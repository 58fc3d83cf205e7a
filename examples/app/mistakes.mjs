// An edit of the example app with three mistakes in it, for `npm start` to find.
export const withMistakes = (html) =>
  html
    .replace('<button data-run="save">', '<button data-run="store">')
    .replace("<td>1042<td>Leek<td>Open", "<td>1043<td>Leek<td>Open")
    .replace(/ *<details><summary>Can I return them.*\n/, "");
