// What a command prints.
import type { Failure } from "../../session/command.js";
import type { Reply } from "../../session/session.js";
import { statusOf } from "../exit.js";
import { coloured } from "../terminal.js";
import type { CommandAnswer } from "./protocol.js";

interface AnswerStyle {
  json: boolean;
  colour: boolean;
  /** The text is a value, which a pipe must get alone. */
  isValue?: boolean;
}

/** An error is one line on stderr, between what was done and what changed meanwhile. */
export function answerOf(
  { body, news, error, meanwhile }: Reply<unknown>,
  { json, colour, isValue }: AnswerStyle,
): CommandAnswer {
  const painted = (text = ""): string => (colour && !json && !isValue && text ? coloured(text) : text);
  const output: CommandAnswer["output"] = [
    [isValue ? "stderr" : "stdout", json ? "" : news.join("\n")],
    ["stdout", painted(body)],
    ["stderr", error ? `error: ${error.message}` : ""],
    ["stdout", painted(meanwhile)],
  ];
  return { output: output.filter(([, text]) => text !== ""), status: error ? statusOf(error) : 0 };
}

export const failureAnswer = ({ code, message }: Failure, json: boolean): CommandAnswer =>
  answerOf(
    { body: json ? JSON.stringify({ error: { code, message } }) : "", news: [], error: { code, message } },
    { json, colour: false },
  );

export const closedAnswer = (closed: boolean, json: boolean): CommandAnswer => ({
  output: [["stdout", json ? JSON.stringify({ closed }) : closed ? "Closed the browser." : "No browser is open."]],
  status: 0,
});
