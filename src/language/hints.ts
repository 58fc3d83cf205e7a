// English words that mostly stand in code, whatever language an app is shown in. Each is tested on `wordsIn(text)`.

/** The name of a parameter that may guard against forged requests, which only a write needs. */
export const CSRF_NAME = /csrf|xsrf|nonce|sectok|sesskey|token/;
/** A field that holds the id of the record that is being edited, as `id` or `task[id]`. It is tested on the name as it is. */
export const ID_NAME = /(?:^|[.[])_?(?:id|pk|uuid|guid)\]?$/i;
/** A path below which a write changes the user's own account. */
export const OWN_ACCOUNT = /\b(?:account|me)\b/;
/** How the name of a field begins that is really a button. */
export const COMMAND_NAME = /^(?:log ?out|sign ?out|delete|del|remove|destroy|purge|disable|uninstall)\b/;
/** A button that does whatever its row says. */
export const RUNS = /^(?:run|go|execute|start|apply)(?: now)?$/;
/** A button that does to its row, or to its page's subject, what its label says. */
export const SWITCHES = /^(?:enable|activate|install|update|upgrade)(?: now| all)?$/;
/** In the address or on the button of a form whose file takes the place of the app's data. */
export const REPLACES_DATA = /\b(?:db|database|backup|restore)\b/;
/** A sentence that announces what a button will do. Other text only mentions things, as in "You can remove it later". */
export const ANNOUNCES = /\b(?:will|about to|confirm|sure|undone)\b/;
/** The names of months and days, which are data in a label. It is tested on a text in lower case. */
export const CALENDAR_WORDS =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b/g;
/** A button whose work no page shows, or that may have nothing to do. */
export const MAY_SHOW_NOTHING =
  /\b(?:copy|clipboard|print|share|upload|browse|attach|choose files?|full ?screen|play|pause|mute|clear|reset|undo|redo|prev|previous|first|top)\b/;
/** A message that a form has been stored. It is tested on the text as it is. */
export const SAVED = /\b(?:saved|stored|updated|added|created|success\w*)\b/i;
/** The address of a form that is not meant to store what it is sent. */
export const PASSES_ON = /\b(?:invit\w+|e ?mail|mail|contact|feedback|subscribe|search|preview)\b/;
