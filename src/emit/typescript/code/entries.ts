import { Node, SyntaxKind } from "ts-morph";
import type { Peer } from "../../../mcp/peers.js";
import type { ShownFeature } from "../../feature-examples.js";
import { formerExpressionsOf } from "./former-code.js";
import { changesFor, DEFINERS, type HandlerChange } from "./handlers.js";
import { resolve, resolveObject, SourceEdit } from "./source-edit.js";

/** A member of a table in one side's handlers, of the client's object or of the options. */
export interface Entry {
  /** Its table and its key. */
  id: string;
  node: Node;
}

/** What one change writes into a handler's file. */
export interface Written {
  change: HandlerChange;
  /** The code of each entry without its formatting, by the entry's id. */
  entries: Map<string, string>;
  /** The lines of its comment. */
  comment: string[];
  /** Expressions in that code, each with one that an earlier version wrote in its place. */
  former: Array<[string, string]>;
}

/** The least that every change can be applied to. */
function emptyHandlers(side: Peer): string {
  return `import { ${DEFINERS[side]} } from "./generated/${side}.js";
interface Options {
  settings?: object;
}
function create(options: Options = {}) {
  const link = ${DEFINERS[side]}({
    settings: options.settings ?? {},
  });
  return {
    ...link.extension,
  };
}
`;
}

/** It makes the change to empty handlers and looks, so that nothing describes that code a second time. */
export function findWritten(change: HandlerChange, former: Written["former"] = []): Written {
  const empty = new SourceEdit(emptyHandlers(change.side));
  change.apply(empty, "./generated/types.js");
  const changed = new SourceEdit(empty.result());
  const entries = listEntries(changed, change.side).filter(({ id }) => id !== "options settings");
  return {
    change,
    entries: new Map(entries.map(({ id, node }) => [id, codeOf(node)])),
    comment: changed.text.match(/(?<=^ *)\/\/.*/gm) ?? [],
    former,
  };
}

export function writtenFor(feature: ShownFeature): Written[] {
  const former = formerExpressionsOf(feature);
  return changesFor(feature).map((change) => findWritten(change, former));
}

export function isAsWritten({ id, node }: Entry, { entries, former }: Written): boolean {
  const [written = "", code] = [entries.get(id), codeOf(node)];
  return (
    written === code ||
    former.some(
      ([now, was]) => written.replace(withoutFormat(now), () => withoutFormat(was)) === code,
    )
  );
}

/** Throws `Unrecognised`. */
export function listEntries(source: SourceEdit, side: Peer): Entry[] {
  const call = source.findCall(DEFINERS[side]);
  const tables = (resolveObject(call.getArguments()[0])?.getProperties() ?? []).flatMap((table) => {
    const value = resolve(table);
    const object = resolveObject(Node.isBinaryExpression(value) ? value.getRight() : value);
    return entriesOf(nameOf(table), object?.getProperties());
  });
  const client = source.file
    .getDescendantsOfKind(SyntaxKind.SpreadAssignment)
    .find((spread) => spread.getText().endsWith(".extension"))
    ?.getParentIfKind(SyntaxKind.ObjectLiteralExpression);
  const options = [
    ...source.file.getInterfaces(),
    ...source.file.getDescendantsOfKind(SyntaxKind.TypeLiteral),
  ].flatMap((type) => type.getProperties());
  return [
    ...tables,
    ...entriesOf("client", client?.getProperties()),
    ...entriesOf("options", options),
  ];
}

function entriesOf(table: string, members: Node[] = []): Entry[] {
  return members.filter(nameOf).map((node) => ({ id: `${table} ${nameOf(node)}`, node }));
}

export function nameOf(member: Node): string {
  return Node.hasName(member) ? member.getName().replace(/^["']|["']$/g, "") : "";
}

/** With its comments. */
export function codeOf(node: Node): string {
  return withoutFormat([...commentsOn(node), node.getText()].join(""));
}

/** Without what a formatter is free to change. */
export function withoutFormat(code: string): string {
  return code.replace(/[\s,;'"()]/g, "");
}

/** The comments above the node, and one that follows it on its line. */
export function commentsOn(node: Node): string[] {
  const above = node.getLeadingCommentRanges().map((range) => range.getText());
  const [, trailing] =
    /^[,; \t]*(\/[/*].*)/.exec(node.getSourceFile().getFullText().slice(node.getEnd())) ?? [];
  return trailing ? [...above, trailing] : above;
}
