import { featuresOf, featuresSentBy } from "../../../extension/features.js";
import type { ExtensionSchema } from "../../../extension/schema.js";
import { alignTable } from "../../../markdown/edit/table.js";
import { INVALID_PARAMS, MISSING_CAPABILITY } from "../../../mcp/error-codes.js";
import { codeSpan, markdownProse } from "../../../report/markdown-text.js";

/** The Markdown lines that list the core codes which the extension's requests can get, and its own. */
export function listErrors(schema: ExtensionSchema): string[] {
  const methods = featuresSentBy(schema, "method", "client");
  const refusesValues = schema.attachments.some(
    ({ sender, ignoreInvalid }) => sender === "client" && !ignoreInvalid,
  );
  const rows: string[][] = [];
  const add = (code: number, name: string, meaning: string) =>
    rows.push([codeSpan(String(code)), name, meaning]);
  if (methods.some(({ servesUndeclared }) => !servesUndeclared)) {
    const meaning = "The client has not declared the extension.";
    add(MISSING_CAPABILITY, "Missing required client capability", meaning);
  }
  if (methods.length > 0 || refusesValues) {
    add(INVALID_PARAMS, "Invalid params", "The request does not match the schema.");
  }
  for (const { carrier, definition } of featuresOf(schema, "error")) {
    const name = markdownProse(carrier.message, { inTable: true });
    add(carrier.code, name, `See ${codeSpan(definition.name, { inTable: true })}.`);
  }
  return rows.length > 0
    ? alignTable([["Code", "Name", "Meaning"], ["-", "-", "-"], ...rows])
    : ["The extension has no error codes of its own."];
}
