import { type CallExpression, Node, type ObjectLiteralExpression, SyntaxKind } from "ts-morph";
import { capitalize } from "../../base/casing.js";
import type { Peer } from "../../mcp/peers.js";
import type { NewMessage } from "../addition.js";
import { printDocs } from "../types/print-docs.js";
import { quote } from "../types/print-type.js";
import { isIdentifier } from "../types/type-names.js";
import { findMember, recognise, resolve, resolveObject, type SourceEdit } from "./source-edit.js";

/** A change to one side's handler. */
export interface HandlerChange {
  side: Peer;
  /** Throws `Unrecognised`. `typesModule` is how the file would import the generated types. */
  apply(source: SourceEdit, typesModule: string): void;
  /** The same change, for the author to make. */
  byHand: { where: string; code: string }[];
}

export const DEFINERS = {
  server: "defineServerExtension",
  client: "defineClientExtension",
} as const;

/** Leaves room for the indentation within lines of 100. */
const SNIPPET_WIDTH = 94;

/**
 * The generated types carry a setting to both handlers. What it does is the author's to write, so
 * this marks where one side declares it and where the other receives it.
 */
export function settingChanges(key: string, owner: Peer): HandlerChange[] {
  const access = isIdentifier(key) ? `.${key}` : `[${quote(key)}]`;
  const declare = `give \`${key}\` a default here, or leave it to whoever passes the settings.`;
  const marks: Record<Peer, [member: string, task: string]> =
    owner === "client"
      ? {
          server: [
            "onToolResult",
            `act on \`call.clientSettings${access}\`, here or in \`methods\`.`,
          ],
          client: ["settings", declare],
        }
      : {
          server: ["settings", declare],
          client: ["notifications", `act on the server's \`negotiation().settings${access}\`.`],
        };
  return (["server", "client"] as const).map((side) => {
    const [member, task] = marks[side];
    const code = `// TODO(author): ${task}`;
    return {
      side,
      byHand: [{ where: `above the \`${member}\` of ${DEFINERS[side]}()`, code }],
      apply(source) {
        const call = source.findCall(DEFINERS[side]);
        const members = resolveObject(call.getArguments()[0])?.getProperties() ?? [];
        // Inside the statement, a line break could end a `return`.
        const place = findMember(members, member) ?? call.getFirstAncestorOrThrow(Node.isStatement);
        source.insertBefore(place, code);
      },
    };
  });
}

export function methodChanges({ key, description }: NewMessage): HandlerChange[] {
  const handler = (parameters: string) =>
    `// TODO(author): answer the request. The schema defines its params and its result.\n${key}: (${parameters}) => ({})`;
  const sender = (link: string) => {
    const start = `${key}: (params: Methods[${quote(key)}]["params"] = {}) =>`;
    const body = `${link}.request(${quote(key)}, params)`;
    return `${docComment(description)}${start}${start.length + body.length > SNIPPET_WIDTH ? "\n  " : " "}${body}`;
  };
  return [
    {
      side: "server",
      byHand: [
        {
          where: "to the `methods` of defineServerExtension()",
          code: `${handler("_params, _call")},`,
        },
      ],
      apply(source) {
        const call = source.findCall(DEFINERS.server);
        const methods = findTable(call, "methods", key);
        // Outside the call, nothing gives the parameters their types.
        const isInline = methods.getAncestors().includes(call);
        source.appendProperty(methods, handler(isInline ? "_params, _call" : ""));
      },
    },
    {
      side: "client",
      byHand: [
        {
          where: "beside `...link.extension`, importing the type Methods",
          code: `${sender("link")},`,
        },
      ],
      apply(source, typesModule) {
        const variable = source
          .findCall(DEFINERS.client)
          .getParentIfKind(SyntaxKind.VariableDeclaration);
        const link = recognise(
          variable?.getName(),
          "the result of defineClientExtension() has no name",
        );
        source.appendProperty(findClientObject(source, link, key), sender(link));
        source.importType("Methods", typesModule);
      },
    },
  ];
}

export function notificationChanges({ key, description }: NewMessage): HandlerChange[] {
  const option = `on${capitalize(key)}`;
  const send = (notify: string) =>
    `// TODO(author): send this only when it applies. The schema defines its params.\nawait ${notify}(${quote(key)}, {});`;
  const member = `${docComment(description)}${option}?: (params: Notifications[${quote(key)}]) => void;`;
  const listener = (options: string) => `${key}: ${options}.${option}`;
  return [
    {
      side: "server",
      byHand: [
        {
          where: "to the async `onToolResult(call)` of defineServerExtension()",
          code: send("call.notify"),
        },
      ],
      apply: (source) => addToToolHook(source, send),
    },
    {
      side: "client",
      byHand: [
        { where: "to ClientOptions, importing the type Notifications", code: member },
        {
          where: "to the `notifications` of defineClientExtension()",
          code: `${listener("options")},`,
        },
      ],
      apply(source, typesModule) {
        const listeners = findTable(source.findCall(DEFINERS.client), "notifications", key);
        const { name, type } = findOptions(listeners);
        recognise(!findMember(type.getMembers(), option), `its options already have \`${option}\``);
        source.appendMember(type, member);
        source.appendProperty(listeners, listener(name));
        source.importType("Notifications", typesModule);
      },
    },
  ];
}

function docComment(description: string): string {
  return printDocs({ description }, "", (line) => line.length <= SNIPPET_WIDTH);
}

function findOption(call: CallExpression, name: string): Node | undefined {
  return resolve(findMember(resolveObject(call.getArguments()[0])?.getProperties() ?? [], name));
}

function findTable(call: CallExpression, name: string, newKey: string): ObjectLiteralExpression {
  const table = recognise(
    resolveObject(findOption(call, name)),
    `\`${name}\` is not an object literal in this file`,
  );
  recognise(!findMember(table.getProperties(), newKey), `\`${name}\` already has \`${newKey}\``);
  return table;
}

/** The object that the author's function gives its callers. */
function findClientObject(
  source: SourceEdit,
  link: string,
  newKey: string,
): ObjectLiteralExpression {
  const spreads = source.file
    .getDescendantsOfKind(SyntaxKind.SpreadAssignment)
    .filter((spread) => spread.getExpression().getText() === `${link}.extension`);
  const spread = recognise(
    spreads.length === 1 && spreads[0],
    `it does not spread ${link}.extension into exactly one object`,
  );
  const object = spread.getParentIfKindOrThrow(SyntaxKind.ObjectLiteralExpression);
  recognise(!findMember(object.getProperties(), newKey), `the client already has \`${newKey}\``);

  const holder = object.getParent();
  const isInferred = Node.isVariableDeclaration(holder)
    ? !holder.getTypeNode()
    : Node.isReturnStatement(holder);
  recognise(
    isInferred && !object.getFirstAncestor(isFunction)?.getReturnTypeNode(),
    "the client object has a stated type, which would need the new member too",
  );
  return object;
}

/** The first parameter of the function around `node`, and the declaration of its type. */
function findOptions(node: Node) {
  const problem = "the function around `notifications` takes no options whose type is in this file";
  const parameter = node.getFirstAncestor(isFunction)?.getParameters()[0];
  const name = recognise(parameter?.getNameNode().asKind(SyntaxKind.Identifier), problem).getText();
  const stated = parameter?.getTypeNode();
  const declared = Node.isTypeReference(stated)
    ? stated.getTypeName().getSymbol()?.getDeclarations()[0]
    : stated;
  const type = Node.isTypeAliasDeclaration(declared) ? declared.getTypeNode() : declared;
  return {
    name: parameter?.hasQuestionToken() ? `${name}?` : name,
    type: recognise(
      (Node.isInterfaceDeclaration(type) || Node.isTypeLiteral(type)) && type,
      problem,
    ),
  };
}

/** Adds a statement that every tool call reaches, and makes the hook able to await it. */
function addToToolHook(source: SourceEdit, statement: (notify: string) => string): void {
  const call = source.findCall(DEFINERS.server);
  const found = findOption(call, "onToolResult");
  const hook = recognise(
    found && isFunction(found) && found,
    "`onToolResult` is not a function in this file",
  );
  const body = recognise(
    hook.getBody()?.asKind(SyntaxKind.Block),
    "`onToolResult` has no body in braces",
  );
  const statements = body.getStatements();

  if (!hook.isAsync()) {
    // Other callers, or a stated return type, would not expect a promise.
    recognise(
      hook.getAncestors().includes(call) && !hook.getReturnTypeNode(),
      "`onToolResult` is not async",
    );
    source.insert(hook.getStart(), "async ");
  }

  const parameter = hook.getParameters()[0]?.getNameNode();
  if (!parameter) {
    const usesName = body
      .getDescendantsOfKind(SyntaxKind.Identifier)
      .some((name) => name.getText() === "call");
    recognise(!usesName && hook.getAncestors().includes(call), "`onToolResult` takes no `call`");
    source.insert(hook.getFirstChildByKindOrThrow(SyntaxKind.OpenParenToken).getEnd(), "call");
  }
  recognise(!parameter || Node.isIdentifier(parameter), "`onToolResult` takes its `call` apart");

  const returns = body
    .getDescendantsOfKind(SyntaxKind.ReturnStatement)
    .filter((node) => node.getFirstAncestor(isFunction) === hook);
  const last = statements.at(-1);
  const place = returns.length === 1 && returns[0] === last ? last : statements[0];
  const code = statement(`${parameter?.getText() ?? "call"}.notify`);
  if (place) source.insertBefore(place, code);
  else source.appendInside(body, undefined, code);
}

function isFunction(node: Node) {
  return (
    Node.isFunctionDeclaration(node) ||
    Node.isFunctionExpression(node) ||
    Node.isArrowFunction(node) ||
    Node.isMethodDeclaration(node)
  );
}
