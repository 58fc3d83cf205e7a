// The tasks that a model plays. `isWon` judges by the app's data or by the answer, never by the page.
import { ACCOUNTS, accountNumberOf, pageOf, STOCK, supplierText } from "../apps/dokuwiki.mjs";
import { ISSUES } from "../apps/gitea.mjs";
import { MESSAGES } from "../apps/mailbox.mjs";

const sorted = (values) => String(values.toSorted());

/** An answer that holds further numbers is wrong, so that listing candidates wins nothing. */
const answerIs =
  (...numbers) =>
  (_, answer) =>
    sorted((answer.match(/\d+/g) ?? []).map(Number)) === sorted(numbers);

const [askedIssue, editedIssue] = [ISSUES[8], ISSUES[17]];
const overdue = ISSUES.filter(
  ({ closed, labels, milestone }) => !closed && labels.includes("supplier") && milestone === "Autumn bulbs",
);
const [askedMessage, movedMessage] = [MESSAGES[31], MESSAGES[87]];
const unreadReports = MESSAGES.filter(({ from, seen }) => from.includes("lab@") && !seen);
const askedVariety = STOCK[93];
const keyholders = ACCOUNTS.filter(({ groups }) => groups.includes("keyholders"));

export const TASKS = [
  {
    name: "gitea-fact",
    app: "Gitea",
    text: `The issue "${askedIssue.title}" was closed. Which lot did it affect? Answer with the number alone.`,
    isWon: answerIs(askedIssue.lot),
  },
  {
    name: "gitea-filter",
    app: "Gitea",
    text: 'Which open issues have the label "supplier" and the milestone "Autumn bulbs"? Answer with their numbers alone.',
    isWon: answerIs(...overdue.map(({ number }) => number)),
  },
  {
    name: "gitea-edit",
    app: "Gitea",
    text: `Add the label "urgent" to the issue "${editedIssue.title}", and move it to the milestone "Spring catalogue".`,
    async isWon(app) {
      const { labels, milestone, state } = await app.get(`/issues/${editedIssue.number}`);
      const hasLabels = sorted(labels.map(({ name }) => name)) === sorted([...editedIssue.labels, "urgent"]);
      return hasLabels && milestone?.title === "Spring catalogue" && state === "open";
    },
  },
  {
    name: "gitea-setting",
    app: "Gitea",
    text: "Turn off this repository's wiki, and leave its other features on.",
    async isWon(app) {
      const repository = await app.get();
      return !repository.has_wiki && repository.has_issues && repository.has_pull_requests && repository.has_projects;
    },
  },
  {
    name: "mail-filter",
    app: "Roundcube",
    text: "How many unread messages from the Seed lab are in the whole inbox? Answer with the number alone.",
    isWon: answerIs(unreadReports.length),
  },
  {
    name: "mail-fact",
    app: "Roundcube",
    text: `Which reference does the message "${askedMessage.subject}" ask us to quote? Answer with the number alone.`,
    isWon: answerIs(askedMessage.reference),
  },
  {
    name: "mail-edit",
    app: "Roundcube",
    text: `Flag the message "${movedMessage.subject}" and move it to the folder Suppliers.`,
    isWon(app) {
      const [moved, ...others] = app.messagesIn("Suppliers");
      const hasLeft = app.messagesIn("INBOX").length === MESSAGES.length - 1;
      return moved?.id === movedMessage.id && moved.flagged && others.length === 0 && hasLeft;
    },
  },
  {
    name: "mail-setting",
    app: "Roundcube",
    text: "Change the settings so that the mailbox lists 30 messages a page.",
    isWon: (app) => app.preferences().mail_pagesize === 30,
  },
  {
    name: "wiki-fact",
    app: "DokuWiki",
    text: `What is our account number with the supplier of ${askedVariety.name}? Answer with the number alone.`,
    isWon: answerIs(accountNumberOf(askedVariety.supplier)),
  },
  {
    name: "wiki-filter",
    app: "DokuWiki",
    text: 'How many of the wiki\'s users are in the group "keyholders"? Answer with the number alone.',
    isWon: answerIs(keyholders.length),
  },
  {
    name: "wiki-edit",
    app: "DokuWiki",
    text: "Moor Seeds now delivers on Friday. Correct the day on its page, and keep the rest of the page as it is.",
    isWon(app) {
      const wordsOf = (text) => String(text.trim().split(/\s+/));
      const wanted = supplierText("Moor Seeds").replace("Tuesday", "Friday");
      return wordsOf(app.textOf(pageOf("Moor Seeds"))) === wordsOf(wanted);
    },
  },
  {
    name: "wiki-setting",
    app: "DokuWiki",
    text: "Change the wiki's configuration so that the recent changes list 35 entries a page.",
    isWon: (app) => /\$conf\['recent'\] = '?35'?;/.test(app.settings()),
  },
];
