// A document may leave at any moment, and each protocol method has its own words for that.

const GONE =
  /Cannot find context|Could not find object|context was destroyed|Inspected target navigated or closed|No frame (?:for|with) given id|No node with given id|does not belong to the document|Invalid remote object id|same JavaScript world|has been closed|Session closed|No session with given id|Target closed|Target crashed|[Ff]rame (?:was|has been) detached|no object with guid|Not attached to an active page|Promise was collected/;

export class DocumentGone extends Error {}

export const isGone = (error: unknown): boolean =>
  error instanceof DocumentGone || (error instanceof Error && GONE.test(error.message));

/** The result of `work`, or undefined if its document, frame or node went away first. */
export async function unlessGone<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (isGone(error)) return undefined;
    throw error;
  }
}
