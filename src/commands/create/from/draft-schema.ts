import { capitalize, pascalCase } from "../../../base/casing.js";
import { groupBy } from "../../../base/group-by.js";
import { ERROR_KEYWORD, META_KEYWORD, metaKeyProblem } from "../../../extension/declarations.js";
import type { FieldTable } from "../../../extension/document/field-tables.js";
import { memberAt } from "../../../extension/document/json-node.js";
import type { ExampleMessage } from "../../../extension/document/messages.js";
import { isDiscussion } from "../../../extension/prose/sections.js";
import { settingsOf } from "../../../extension/schema.js";
import type { SpecFile } from "../../../extension/spec.js";
import { CORE_REQUESTS, isCoreMethod, SERVER_MESSAGES } from "../../../mcp/core-requests.js";
import { findCoreError } from "../../../mcp/error-codes.js";
import {
  APPS_EXTENSION,
  APPS_METHODS,
  isNotificationMethod,
  TASKS_EXTENSION,
} from "../../../mcp/methods.js";
import { OFFICIAL_KEYS, OFFICIAL_METHODS } from "../../../mcp/names.js";
import { PEERS } from "../../../mcp/peers.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { schemaPath } from "../../../project/layout.js";
import { stemFor } from "./complete-schema.js";
import { Draft } from "./draft.js";
import { draftFromJsonSchemas, draftFromTypeScript } from "./draft-declarations.js";
import { draftMessages } from "./draft-messages.js";
import { restoreDigits } from "./long-numbers.js";
import { listUnder, type SchemaFiles } from "./schema-files.js";

const TYPE_HEADING = /^[\d. ]*(?:The )?([A-Z]\w*)(?: (?:[Oo]bject|[Tt]ype|[Ff]ields))?$/;

/** A schema of what the spec declares, lists in tables or shows in examples, in that order. */
export function draftSchema(spec: SpecFile, identifier: string, notes: string[]): SchemaFiles {
  const isOwn = (method: string) =>
    !isCoreMethod(method) &&
    !NEWEST_REVISION.withdrawnMethods.has(method) &&
    (identifier === TASKS_EXTENSION || !OFFICIAL_METHODS.has(method)) &&
    (identifier === APPS_EXTENSION || !APPS_METHODS.includes(method));
  const draft = new Draft(spec, identifier);
  draftFromTypeScript(draft, isOwn);
  draftFromJsonSchemas(draft);
  const declared = [...draft.declared.graph.definitions.keys()];

  const tables = spec.fieldTables.filter(({ table }) => !isDiscussion(table.section));
  const messages = spec.messages.filter(({ example }) => !isDiscussion(example.fence.section));
  draftTypes(draft, tables);
  draftSettings(draft, identifier, tables);
  draftMessages(draft, tables, messages, isOwn);
  draftMeta(draft, identifier, tables, messages);
  draftErrors(draft, tables, messages);
  for (const table of tables.filter((each) => !draft.usedTables.has(each))) {
    const [first] = table.fields.values();
    if (first) draft.skip(first.at, "a table of fields that names no settings or method");
  }

  for (const { table, fields } of draft.usedTables) {
    const read = new Set([...fields.values()].map(({ at }) => at));
    for (const [name] of table.rows.map(({ cells }) => cells)) {
      if (name && !read.has(name.offsetAt(0))) draft.skip(name.offsetAt(0), `the row ${name.text}`);
    }
  }

  const unread = draft.unread.toSorted((a, b) => a.line - b.line);
  notes.push(
    ...(declared.length > 0 ? [`Took these declarations: ${declared.join(", ")}.`] : []),
    ...listUnder("Drafted these. Check them: an example shows no rule.", draft.drafted),
    ...listUnder(
      "Could not read these, so the schema does not hold peers to them:",
      unread.map(({ line, what }) => `${spec.name}:${line} ${what}`),
    ),
  );
  const code = spec.document.fences.map(({ text }) => text);
  return new Map([[schemaPath(), restoreDigits(draft.text, code, spec.name)]]);
}

/** The tables whose heading names a type that some table uses. */
function draftTypes(draft: Draft, tables: FieldTable[]): void {
  const used = new Set(
    tables.flatMap(({ fields }) => [...fields.values()].flatMap(({ type }) => type.split(/\W+/))),
  );
  const named = tables.flatMap((table) => {
    const name = TYPE_HEADING.exec(table.table.section.title)?.[1];
    if (!name || !used.has(name) || table.isSettings) return [];
    draft.usedTables.add(table);
    if (draft.definitions.has(name)) return [];
    // All the names come first, because the tables may refer to each other.
    draft.definitions.set(name, {});
    return { name, table };
  });
  for (const { name, table } of named) {
    const drafted = draft.describe([table], []);
    draft.definitions.delete(name);
    if (drafted) draft.define(name, "", drafted);
  }
}

function draftSettings(draft: Draft, identifier: string, tables: FieldTable[]): void {
  const examples = draft.spec
    .settingsOf(identifier)
    .filter(({ showsUnknown, node }) => !showsUnknown && node.children.length > 0);
  for (const peer of PEERS) {
    const listed = tables.filter(({ isSettings, side = peer }) => isSettings && side === peer);
    if (settingsOf(draft.declared, peer).length > 0) {
      for (const table of listed) draft.usedTables.add(table);
      continue;
    }
    const shown = examples.filter(({ side = peer }) => side === peer).map(({ node }) => node);
    const drafted = draft.describe(listed, shown, ({ side = peer }) => side === peer);
    if (drafted) draft.define(capitalize(peer), "Settings", drafted);
  }
}

/** The entries that examples show in `_meta` of a core message. */
function draftMeta(
  draft: Draft,
  identifier: string,
  tables: FieldTable[],
  messages: ExampleMessage[],
): void {
  const isOwn = (key: string) =>
    key === identifier ||
    (identifier === APPS_EXTENSION && key === "ui") ||
    (key.includes("/") && !OFFICIAL_KEYS.has(key));
  const uses = draft.spec.keyUses.filter(
    ({ name, role }) => role === "meta" && isOwn(name) && !metaKeyProblem(name),
  );
  for (const [key, ofKey] of groupBy(uses, ({ name }) => name)) {
    const carried = ofKey.flatMap(({ member }) => {
      const holder = member?.parent.parent;
      const message =
        holder &&
        messages.find((each) => [each.params, each.result].some((part) => part === holder));
      const method = message ? methodShownBy(message) : "";
      const isInParams = message?.params === holder;
      const isFromServer = isInParams && SERVER_MESSAGES.has(method);
      if (!member || !(isFromServer || CORE_REQUESTS.has(method))) return [];
      const sent = isNotificationMethod(method) ? "notification" : "request";
      return { member, method, isFromServer, direction: isInParams ? sent : "result" };
    });
    if (carried.length === 0) {
      draft.skip(
        ofKey[0].start,
        `_meta["${key}"], which no example shows on a core message that can carry it`,
      );
    }
    // A client's requests and a server's need an entry each.
    for (const [, all] of groupBy(carried, (each) => `${each.direction} ${each.isFromServer}`)) {
      const [{ direction }] = all;
      const values = all.map(({ member }) => member);
      const drafted = draft.describe(draft.findTable(tables, values), values);
      if (!drafted) continue;
      const on = [...new Set(all.map(({ method }) => method))];
      draft.define(stemFor(key), `${capitalize(direction)}Meta`, {
        ...drafted,
        shape: {
          [META_KEYWORD]: { ...(key !== identifier && { key }), on, in: direction },
          ...drafted.shape,
        },
      });
    }
  }
}

/** A fragment may leave out the method, and still be plainly a tool call. */
function methodShownBy({ method, params, result }: ExampleMessage): string {
  const isToolCall = memberAt(params, "arguments") ?? memberAt(result, "content");
  return method ?? (isToolCall ? "tools/call" : "");
}

function draftErrors(draft: Draft, tables: FieldTable[], messages: ExampleMessage[]): void {
  const uses = draft.spec.codeUses.filter(
    ({ code, place, name, outdated }) =>
      (place === "table" || place === "example") &&
      name &&
      !outdated &&
      !findCoreError(code) &&
      !draft.declared.errors.some(({ carrier }) => carrier.code === code),
  );
  for (const [code, ofCode] of groupBy(uses, (use) => use.code)) {
    const use = ofCode.find(({ isNamedInTable }) => isNamedInTable) ?? ofCode[0];
    if (!use.name) continue;
    const data = messages
      .filter(({ error }) => memberAt(error, "code")?.value === code)
      .flatMap(({ error }) => memberAt(error, "data") ?? []);
    const { origin, shape } = draft.describe(draft.findTable(tables, data), data) ?? {
      origin: `the ${use.place} at line ${draft.lineOf(use.start)}`,
      shape: { type: "object" },
    };
    const stem = pascalCase(use.name.split(/\s+/, 5).join(" ")).replace(/Error$/, "");
    draft.define(/^\p{L}/u.test(stem) ? stem : `Code${Math.abs(code)}`, "Error", {
      origin,
      shape: { [ERROR_KEYWORD]: { code, message: use.name }, ...shape },
    });
  }
}
