import { posix } from "node:path";
import type { JsonObject } from "../../../base/json.js";
import { checksPath, DRAFT, layoutOf, type Version } from "../../../project/layout.js";
import type { Manifest } from "../../../project/manifest.js";
import { renderSnippet, toolSuffixOf } from "../../templates/snippets.js";

/** The rows of templates/checks, handled as text: `create` has no time to load a YAML parser. */

const CLOSED_OBJECTS = ", except in an object that the schema closes";

export interface TemplateRow {
  id: string;
  text: string;
  /** An item of a list that is indented by two spaces, with `line: 0`. */
  yaml: string;
  /** The entries of `tools` that it calls, by role. */
  tools: Map<string, string>;
}

/** The rows for the sentences of the project's template and add-ons, whichever its spec has. */
export function templateRows(
  manifest: Manifest,
  spec: string,
  clientSettings: JsonObject,
): TemplateRow[] {
  const { identifier } = manifest;
  const isBasic = spec.includes(`${identifier}/status`) && spec.includes("`warnBelow`");
  const context = {
    identifier,
    clientSettings,
    exception: spec.includes(CLOSED_OBJECTS) ? CLOSED_OBJECTS : "",
    revision: clientSettings.revision ?? "",
    mandatory: spec.includes("**MUST** refuse `tools/call`"),
    toolSuffix: toolSuffixOf(manifest.name),
  };
  const rows = ["base", ...(isBasic ? ["basic"] : []), ...manifest.addons].flatMap((name) =>
    renderRows(name, context),
  );
  // The worked example has better checks for some of the base's sentences.
  return [...new Map(rows.map((row) => [row.id, row])).values()];
}

export function renderRows(name: string, context: object): TemplateRow[] {
  const rendered = renderSnippet(`${name}.yaml`, context, "checks");
  const [head = "", list = ""] = rendered.split(/^requirements:\n/m);
  const tools = [...head.matchAll(/^ {2}([\w-]+):.*\n(?: {4}.*\n)*/gm)];
  return list.split(/(?<=\n)\n/).map((yaml) => {
    const member = (key: string) => new RegExp(`^ {2}[ -] ${key}: (.*)`, "m").exec(yaml)?.[1] ?? "";
    const text = member("text");
    const called = tools.filter(([, role]) => yaml.includes(`call: ${role}\n`));
    return {
      id: member("id"),
      text: text.startsWith('"') ? JSON.parse(text) : text,
      yaml: yaml.replace(/^(?= {4}text: )/m, "    line: 0\n"),
      tools: new Map(called.map(([entry, role = ""]) => [role, entry])),
    };
  });
}

/** The path of a file of the project, as the checks file of a version refers to it. */
export function fromChecks(manifest: Manifest, path: string, version: Version = DRAFT): string {
  return posix.relative(`/${posix.dirname(checksPath(manifest, version))}`, `/${path}`);
}

/** A checks file up to its `requirements`, which follow. */
export function renderHeader(
  manifest: Manifest,
  specFile: string,
  protocols: readonly string[],
): string {
  const { schema } = layoutOf(manifest);
  const editorSchema = "node_modules/create-mcp-extension/dist/checks.schema.json";
  const context = {
    identifier: manifest.identifier,
    protocols: protocols.join(", "),
    spec: fromChecks(manifest, specFile),
    schema: schema && fromChecks(manifest, schema),
    editorSchema: manifest.languages.includes("typescript") && fromChecks(manifest, editorSchema),
  };
  return renderSnippet("header.yaml", context, "checks");
}
