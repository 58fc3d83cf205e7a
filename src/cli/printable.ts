/** Without control codes, so that a page's words cannot steer the terminal or begin a line of their own. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");
