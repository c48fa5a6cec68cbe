import { groupBy } from "../../../base/group-by.js";
import { isCounterExample } from "../../../extension/document/examples.js";
import type { FieldTable } from "../../../extension/document/field-tables.js";
import { memberAt, membersOf } from "../../../extension/document/json-node.js";
import { ENVELOPE, type ExampleMessage } from "../../../extension/document/messages.js";
import { introductionOf } from "../../../extension/prose/blocks.js";
import { isDiscussion, lineage } from "../../../extension/prose/sections.js";
import { isNotificationMethod } from "../../../mcp/methods.js";
import { stemFor } from "./complete-schema.js";
import type { Draft } from "./draft.js";

/** "Request:", "Example response", "The result is". */
const PART_CAPTION =
  /^[\d. ]*(?:(?:the|an?|example) )*(?:(request|param\w*)|response|result|returns)\b/i;

export function draftMessages(
  draft: Draft,
  tables: FieldTable[],
  messages: ExampleMessage[],
  isOwn: (method: string) => boolean,
): void {
  const { document, keyUses, methodUses } = draft.spec;
  const keys = new Set(keyUses.filter(({ role }) => role !== "other").map(({ name }) => name));
  const uses = methodUses.filter(
    ({ name, place, protocol, start }) =>
      isOwn(name) &&
      protocol !== "other" &&
      (name.includes("/") || messages.some(({ method }) => method === name)) &&
      (place === "call" ||
        (place === "definition" &&
          /[`"']/.test(document.text[start - 1] ?? "") &&
          !keys.has(name) &&
          name !== draft.identifier)),
  );
  const byMethod = groupBy(uses, ({ name }) => name);
  const namedIn = (text: string) => text.split(/[^\w./-]+/).find((word) => byMethod.has(word));
  const captionsOf = ({ table }: FieldTable) => [
    table.header[0]?.text ?? "",
    introductionOf(table),
    ...lineage(table.section).map(({ title }) => title),
  ];
  const isOfResult = (table: FieldTable) =>
    captionsOf(table)
      .map((caption) => caption.match(/\b(?:results?|respon\w+|returns|param\w*|request)\b/gi))
      .find(Boolean)
      ?.at(-1)
      ?.match(/^re(?:s|t)/i);
  // Params or a result without the message around them, under the heading of their method.
  const parts = draft.spec.examples.flatMap(({ fence, values: [node] }) => {
    const isBare =
      node?.type === "object" && !membersOf(node).some(({ key }) => ENVELOPE.has(key.name));
    const caption =
      PART_CAPTION.exec(fence.leadIn?.text ?? "") ?? PART_CAPTION.exec(fence.section.title);
    if (!isBare || !caption || isDiscussion(fence.section) || isCounterExample(fence)) return [];
    const method = lineage(fence.section)
      .map(({ title }) => namedIn(title))
      .find(Boolean);
    return { node, method, isResult: caption[1] === undefined };
  });

  for (const [method, [use]] of byMethod) {
    const bare = (isResult: boolean) =>
      parts.flatMap((part) =>
        part.method === method && part.isResult === isResult ? part.node : [],
      );
    const own = messages.filter((message) => message.method === method);
    const listed = tables.filter(
      (table) => !table.isSettings && captionsOf(table).map(namedIn).find(Boolean) === method,
    );
    const known = draft.declared.messages.get(method);
    const sent = own.filter(({ node }) => memberAt(node, "method"));
    const isNotification = known
      ? known.kind === "notification"
      : isNotificationMethod(method) ||
        (sent.length > 0 && sent.every(({ isWhole, id }) => isWhole && !id));
    let stem = known?.stem;
    if (!stem) {
      const params = draft.describe(
        listed.filter((table) => isNotification || !isOfResult(table)),
        [...sent.flatMap((message) => message.params ?? []), ...bare(false)],
      );
      const suffix = isNotification ? "Notification" : "Request";
      const needsParams = params && ("required" in params.shape || "$ref" in params.shape);
      stem = draft
        .define(stemFor(method), suffix, {
          origin: params?.origin ?? `the name alone at line ${draft.lineOf(use.start)}`,
          shape: {
            type: "object",
            properties: {
              method: { const: method },
              params: { type: "object", ...params?.shape },
            },
            required: needsParams ? ["method", "params"] : ["method"],
          },
        })
        .slice(0, -suffix.length);
    }
    const isAnswered = ["Result", "Response"].some((end) => draft.definitions.has(stem + end));
    if (!isNotification && !isAnswered) {
      const results = own.flatMap(({ result }) => (result?.type === "object" ? result : []));
      const result = draft.describe(listed.filter(isOfResult), [...results, ...bare(true)]);
      if (result) draft.define(stem, "Result", result);
    }
    for (const table of listed) draft.usedTables.add(table);
  }
}
