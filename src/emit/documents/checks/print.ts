import { posix } from "node:path";
import type { Edits } from "../../../base/edits.js";
import { withLineBreaksOf } from "../../../base/line-breaks.js";
import { locateIn } from "../../../base/positions.js";
import { datesOf, SUPPORTED_REVISIONS } from "../../../mcp/revisions/index.js";
import { checksPath, DRAFT, layoutOf, type Version } from "../../../project/layout.js";
import { hasPackage, type Manifest } from "../../../project/manifest.js";
import { editorSchemaPath } from "../../../project/vendored-tool.js";
import { Templates } from "../../templates/templates.js";
import { locateWritten, type TemplateRow, type WrittenRequirement } from "../document-templates.js";
import { printScalar } from "./yaml-editor.js";

/** Starts the draft's checks file, with a row for each requirement that this command has written. */
export function writeChecksFile(
  manifest: Manifest,
  edits: Edits,
  specFile: string,
  written: readonly WrittenRequirement[],
  revisions = SUPPORTED_REVISIONS,
): void {
  const spec = edits.read(specFile);
  const locate = locateIn(spec);
  const located = locateWritten(spec, written).sort((a, b) => a.offset - b.offset);
  const rows = located.map(({ row, offset }) => {
    const text = row.needsQuotes ? JSON.stringify(row.text) : row.text;
    return printRow(row, { id: row.id, level: row.level, line: locate(offset).line, text });
  });
  const header = new Templates(["documents/checks"], {
    identifier: manifest.identifier,
    protocols: datesOf(revisions).join(", "),
    spec: fromChecks(manifest, specFile),
    schema: schemaFromChecks(manifest, edits),
    editorSchema: hasPackage(manifest) && fromChecks(manifest, editorSchemaPath("checks")),
  }).render("header.yaml");
  const tools = printTools(located.map(({ row }) => row));
  const list = rows.length > 0 ? `\n${rows.join("\n")}` : " []\n";
  const text = `${header}${[...tools.values()].join("")}requirements:${list}`;
  edits.write(checksPath(manifest), withLineBreaksOf(spec, text));
}

/** An item of `requirements`. The values of `members` are YAML already. */
export function printRow(
  { comment, checks = "" }: Partial<TemplateRow>,
  members: Record<string, string | number>,
): string {
  const lines = Object.entries(members).map(([key, value]) => `${key}: ${value}\n`);
  const item = `  - ${indent(lines.join("") + checks).trimStart()}`;
  return comment ? `  # ${comment}\n${item}` : item;
}

/** The entries of `tools` that the rows may call, by role. */
export function printTools(rows: readonly Pick<TemplateRow, "tools">[]): Map<string, string> {
  const entries = rows.flatMap(({ tools = {} }) => Object.entries(tools));
  return new Map(entries.map(([role, entry]) => [role, printEntry(role, entry)]));
}

/** A member of `tools` or `methods`. `yaml` is its value. */
export function printEntry(key: string, yaml: string): string {
  return `  ${printScalar(key)}:\n${indent(yaml)}`;
}

/** The checks file's `schema`: a path, or a list of the files that the draft has of several. */
export function schemaFromChecks(manifest: Manifest, edits: Edits): string | string[] | undefined {
  const { schema } = layoutOf(manifest);
  const present =
    schema.length > 1 ? schema.filter((path) => edits.readIfPresent(path) !== undefined) : schema;
  const paths = present.map((path) => fromChecks(manifest, path));
  return paths.length > 1 ? paths : paths[0];
}

/** The path of a file of the project, as the checks file of a version refers to it. */
export function fromChecks(manifest: Manifest, path: string, version: Version = DRAFT): string {
  return posix.relative(`/${posix.dirname(checksPath(manifest, version))}`, `/${path}`);
}

function indent(yaml: string): string {
  return yaml.replace(/(?<=^|\n)(?=[^\n])/g, "    ");
}
