// What the markup of a fetched page says of the work that a browser would find there.
import { Parser as MarkupParser } from "htmlparser2";
import { PLAIN } from "../../explore/graph/patterns.js";
import { asksToConfirm } from "../../explore/mining/markup.js";

export interface PageSurvey {
  /** Otherwise it is a fragment, which another page shows in a dialog or a pane. */
  isWhole: boolean;
  links: string[];
  /** The links that ask for a confirmation, or lie in an element that does. */
  confirmed: string[];
  /** For each form, where it is sent and the names of its fields. The forms that add and edit a record differ only in the former. */
  forms: string[];
  /** Its classes and ids, also without a prefix such as `js-`, which a script may add by itself. */
  names: Set<string>;
  /** The addresses of its scripts, and the code of those that it holds itself. */
  scripts: string[];
  code: string;
}

export function surveyOf(html: string, url: string): PageSurvey {
  const survey: PageSurvey = {
    isWhole: false,
    links: [],
    confirmed: [],
    forms: [],
    names: new Set(),
    scripts: [],
    code: "",
  };
  const add = (addresses: string[], href: string | undefined): void => {
    const address = href && !href.startsWith("#") ? URL.parse(href, url) : null;
    if (address?.origin === new URL(url).origin) addresses.push(address.href);
  };
  let fields: Set<string> | undefined;
  let isInScript = false;
  const asking: boolean[] = [];
  new MarkupParser({
    onopentag(tag, attributes) {
      const { href, src, action, name, id, class: classes = "" } = attributes;
      asking.push(asking.at(-1) || asksToConfirm(attributes));
      if (tag === "a" && asking.at(-1)) add(survey.confirmed, href);
      survey.isWhole ||= tag === "html" || tag === "title";
      for (const word of `${classes} ${id ?? ""}`.toLowerCase().split(/\s+/))
        survey.names.add(word).add(word.replace(/^\w{1,3}-(?=.+-)/, ""));
      if (tag === "a") add(survey.links, href);
      if (tag === "script") add(survey.scripts, src);
      if (tag === "form")
        fields = new Set([action && URL.canParse(action, url) ? PLAIN.endpoint(new URL(action, url).href) : ""]);
      if (name) fields?.add(name.replace(/\d+/g, "0"));
      isInScript = tag === "script";
    },
    ontext(text) {
      if (isInScript) survey.code += text;
    },
    onclosetag(tag) {
      asking.pop();
      if (tag === "form" && fields) survey.forms.push(String([...fields]));
      if (tag === "form") fields = undefined;
      if (tag === "script") survey.code += "\n";
      isInScript = false;
    },
  }).end(html);
  return survey;
}
