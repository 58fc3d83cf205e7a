import { type DocumentNode, GraphQLError, Kind, parse as parseGraphql, type SelectionSetNode } from "graphql";
import type { Entry } from "../../browser/network/payload.js";

interface GraphqlOperation {
  /** Such as `query GetUser`, or with no name `mutation addItem,pay`. */
  name: string;
  writes: boolean;
  /** The server has its text, so it is only taken to write. */
  isStored?: boolean;
  /** Its name, and the fields at its first two levels. */
  words: string[];
}

/** The operations of a GraphQL request or batch. One that was stored on the server is known by its name alone. */
export function graphqlOperationsIn(entries: Entry[]): GraphqlOperation[] {
  const valuesOf = (key: string): string[] =>
    entries.flatMap(({ name, value }) => (value && name.replace(/^\[\]\./, "") === key ? value : []));
  const chosen = valuesOf("operationName");
  const written = valuesOf("query").flatMap((text) => operationsOf(text));
  if (written.length === 0) return chosen.map((name) => ({ name, writes: true, isStored: true, words: [name] }));
  // A document may hold other operations than the one that is run.
  const run = written.filter(({ name }) => chosen.includes(name.split(" ")[1] ?? ""));
  return run.length >= valuesOf("query").length ? run : written;
}

function operationsOf(text: string): GraphqlOperation[] {
  let document: DocumentNode;
  try {
    document = parseGraphql(text, { noLocation: true });
  } catch (error) {
    if (error instanceof GraphQLError || error instanceof RangeError) return [];
    throw error;
  }
  const fragments = new Map(
    document.definitions.flatMap((one) =>
      one.kind === Kind.FRAGMENT_DEFINITION ? [[one.name.value, one.selectionSet]] : [],
    ),
  );
  const fieldsOf = (set: SelectionSetNode | undefined, levels: number, spread: string[] = []): string[] =>
    (levels === 0 ? [] : (set?.selections ?? [])).flatMap((one) => {
      if (one.kind === Kind.INLINE_FRAGMENT) return fieldsOf(one.selectionSet, levels, spread);
      const name = one.name.value;
      if (one.kind === Kind.FIELD) return [name, ...fieldsOf(one.selectionSet, levels - 1, spread)];
      return spread.includes(name) ? [] : fieldsOf(fragments.get(name), levels, [...spread, name]);
    });
  return document.definitions.flatMap((one) => {
    if (one.kind !== Kind.OPERATION_DEFINITION) return [];
    const name = `${one.operation} ${one.name?.value ?? fieldsOf(one.selectionSet, 1)}`;
    return {
      name,
      writes: one.operation === "mutation",
      words: [one.name?.value ?? "", ...fieldsOf(one.selectionSet, 2)],
    };
  });
}
