import type { JsonValue } from "../base/json.js";
import { type Report, type Severity, wordFinding } from "../report/finding.js";

export interface LintOptions {
  /** The document's path. Findings carry it, and a SEP's file name is checked by it. */
  file?: string;
  /** The extension's JSON Schema, parsed. Examples, settings and methods are compared with it. */
  schema?: JsonValue;
  /** Severities by rule id. */
  rules?: Readonly<Record<string, Severity | "off">>;
}

/** Checks the text of a spec or SEP, in Markdown or MDX. */
export async function lintSpec(text: string, options: LintOptions = {}): Promise<Report> {
  const { file, rules, schema: json } = options;
  const { checkSpec } = await import("./check.js");
  const schema =
    json === undefined
      ? undefined
      : (await import("./check-schema.js")).requireSchema({
          name: "schema",
          text: JSON.stringify(json),
        });
  const found = checkSpec(text.replace(/^\uFEFF/, ""), { file, rules, schema });
  return { findings: found.map(({ finding }) => wordFinding(finding)) };
}
