import { camelCase } from "../../../base/casing.js";
import { InputError } from "../../../base/errors.js";
import { ERROR_KEYWORD } from "../../../extension/declarations.js";
import type { Extension } from "../../../extension/extension.js";
import { findCoreError, findRetiredError, rangeOf } from "../../../mcp/error-codes.js";
import { NEWEST_REVISION } from "../../../mcp/revisions/index.js";
import { MANIFEST_FILE } from "../../../project/manifest.js";
import { type Addition, type AddKind, type AddRequest, additionOf } from "../addition.js";
import { readFeatureName, sentenceOf, stemOf } from "../names.js";
import { readValue } from "../value-schema.js";

export const error: AddKind<"error"> = {
  options: ["code", "sharedCode"],
  read: readError,
  label: ({ name, carrier }) => `error ${name} (${carrier.code})`,
  notes: ({ carrier }) => noteCode(carrier.code),
  nextStep: "say in the spec when it is returned, and see TODO(author) in the server.",
};

function readError(request: AddRequest, extension: Extension): Addition {
  const name = readFeatureName(request, extension.identifier);
  const { validSchema } = extension;
  const code = Number(request.code);
  if (!/^-?\d{1,10}$/.test(String(request.code)) || Math.abs(code) >= 2 ** 31) {
    throw new InputError("An error needs a 32-bit integer as its code, such as --code 4001.");
  }
  const core = findCoreError(code);
  if (core && !request.sharedCode) {
    throw new InputError(
      `${code} is MCP's "${core.name}". To give data to one case of it, add --shared-code. Otherwise choose a code such as 4001.`,
    );
  }
  refuseRetiredCode(code);
  const rival = validSchema.errors.find(({ carrier }) => carrier.code === code)?.definition;
  if (rival && !request.sharedCode) {
    throw new InputError(
      `${rival.name} already has the code ${code}. Choose another, or add --shared-code.`,
    );
  }
  const stem = stemOf(name).replace(/(?<=.)Error$/, "");
  const definition = `${stem}Error`;
  const message = request.wire?.trim() || sentenceOf(name);
  const { schema, example } = readValue(request, extension);
  const definitions = {
    [definition]: {
      ...(request.description && { description: request.description }),
      [ERROR_KEYWORD]: { code, message },
      ...schema,
    },
  };
  return { ...additionOf(extension, definitions), name: camelCase(stem), example };
}

export function refuseRetiredCode(code: number): void {
  const retired = findRetiredError(code);
  if (retired) {
    throw new InputError(
      `${code} was MCP's "${retired.name}", and the SDK does not send it in ${NEWEST_REVISION.date}. Choose another code, such as 4001.`,
    );
  }
}

/** Peers may already use a reserved code, so `add` takes it and leaves the verdict to `lint`. */
export function noteCode(code: number): string[] {
  if (rangeOf(code) === "free" || findCoreError(code)) return [];
  return [
    `JSON-RPC and MCP reserve the codes from -32768 to -32000, so \`lint\` reports ${code} as error-code-range. If peers already use it, set "rules": { "error-code-range": "warning" } in ${MANIFEST_FILE}.`,
  ];
}
