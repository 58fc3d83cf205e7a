// The build replaces this module with a bundle of just these names, so that users need not install the packages.
export { TokenType, tokenize } from "@csstools/css-tokenizer";
export { type AnyNode, type Comment, parse as parseScript } from "acorn";
export { recursive as walkScript } from "acorn-walk";
export { type DocumentNode, GraphQLError, Kind, parse as parseGraphql, type SelectionSetNode } from "graphql";
export { Parser as MarkupParser } from "htmlparser2";
export { parse as parseYaml, YAMLError } from "yaml";
