import { dirname, isAbsolute, join, posix, resolve } from "node:path";
import { readSource, readSourceIfPresent } from "../../base/disk.js";
import { InputError } from "../../base/errors.js";
import { isJsonObject, type JsonObject } from "../../base/json.js";
import { pathFrom } from "../../base/paths.js";
import type { Source } from "../../base/source.js";
import { findExampleSettings } from "../../extension/example-settings.js";
import { Extension } from "../../extension/extension.js";
import { listFeatures } from "../../extension/features.js";
import { RowPlaces } from "../../extension/row-places.js";
import { type ExtensionSchema, settingsOf } from "../../extension/schema.js";
import { identifierProblem } from "../../mcp/identifier.js";
import type { Peer } from "../../mcp/peers.js";
import {
  datesOf,
  newestFirst,
  REVISION_DATE,
  revisionOf,
  SUPPORTED_REVISIONS,
} from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { examplesOnDisk } from "../../project/example-files.js";
import { checksPath, DRAFT } from "../../project/layout.js";
import { findWorkspace, oneProjectOf, requireListedPaths } from "../../project/project.js";
import { readExtension } from "../../project/read-extension.js";
import { listOnDisk } from "../../project/spec-paths.js";
import { requiredBy } from "../../schema/structure.js";
import {
  type ExampleValues,
  noExampleValues,
  readExampleValues,
} from "../../verify/example-values.js";
import { causesOf } from "../../verify/features.js";
import { HARMLESS_TOOL, type ToolEntry } from "../../verify/file/format.js";
import { withNameHeaders } from "../../verify/file/name-headers.js";
import { type CheckRow, type ChecksFile, readChecksFile } from "../../verify/file/read.js";
import type { TestPlan } from "../../verify/plan.js";
import { SchemaValues } from "../../verify/values.js";

export interface PlanOptions {
  cwd: string;
  checks?: string;
  schema?: string;
  id?: string;
  extension?: string;
  protocol?: string[];
  tool?: string[];
}

interface Inputs {
  extension: Extension;
  checks?: ChecksFile;
}

/** Reads the project, or the files that are named instead. Every name is from the working folder. */
export function readPlan(options: PlanOptions, side: Peer): TestPlan {
  const { extension, checks } =
    options.checks || options.schema ? readNamedFiles(options) : readProject(options);
  const { identifier, validSchema: schema } = extension;
  const problem = identifierProblem(identifier);
  if (problem) {
    throw new InputError(`"${identifier}" is not an identifier: ${problem}. Give one with --id.`);
  }
  const needed = extension.required.filter(({ serverOnly }) => !serverOnly);
  const chosen = chooseRevisions(
    options.protocol,
    checks?.protocols ?? datesOf(extension.revisions),
  );
  const rows = checks ? locateRows(checks, extension) : [];
  const exampleValues = readExamples(extension, options.cwd);
  const values = new SchemaValues(exampleValues);
  return {
    side,
    identifier,
    extension,
    schema,
    features: listFeatures(schema),
    checks,
    exampleValues,
    rows: extendToUnknown(rows, chosen.revisions).filter(({ sides }) => sides.includes(side)),
    ...chosen,
    revisions: withNameHeaders(chosen.revisions, checks, schema),
    settings: {
      client: chooseSettings("client", side, { extension, checks }, values),
      server: chooseSettings("server", side, { extension, checks }, values),
    },
    capabilities: checks?.capabilities ?? {
      extensions: Object.fromEntries(needed.map(({ id }) => [id, {}])),
    },
    tools: chooseTools(checks?.tools ?? {}, options.tool ?? [], schema),
  };
}

function readProject({ cwd, extension: name, id }: PlanOptions): Inputs {
  const workspace = findWorkspace(cwd);
  if (!workspace) {
    throw new InputError(
      "This is not an extension project. Name the extension's files: --checks FILE, or --schema FILE --id IDENTIFIER.",
    );
  }
  const { root, manifest } = oneProjectOf(workspace, name);
  requireListedPaths({ root, manifest });
  const open = (path: string) => readSourceIfPresent(pathFrom(cwd, resolve(root, path)), cwd);
  const { files } = readExtension(manifest, DRAFT, open, listOnDisk(root));
  const source = open(checksPath(manifest));
  return {
    extension: new Extension(files, { identifier: id ?? manifest.identifier }),
    checks: source && readChecksFile(source),
  };
}

function readNamedFiles({ cwd, id, ...named }: PlanOptions): Inputs {
  const checks = named.checks ? readChecksFile(readSource(named.checks, cwd)) : undefined;
  const identifier = id ?? checks?.extension;
  if (identifier === undefined) throw new InputError("--schema needs --id or --checks.");
  const beside = (path: string | undefined): Source | undefined =>
    path === undefined ? undefined : checks?.source.openRelative?.(path);
  const openListed = (path?: string): Source => {
    const source = beside(path);
    if (source) return source;
    const where = path ? `at ${path}` : "named";
    throw new InputError(`${named.checks} has no schema ${where}. Name it with --schema.`);
  };
  const schema = named.schema
    ? [readSource(named.schema, cwd)]
    : [checks?.schema].flat().map(openListed);
  const spec = beside(checks?.spec);
  return { extension: new Extension({ schema, spec: spec && [spec] }, { identifier }), checks };
}

function readExamples(extension: Extension, cwd: string): ExampleValues {
  const [main] = extension.files.schema ?? [];
  if (!main) return noExampleValues();
  return readExampleValues(examplesOnDisk(cwd, main.name).files, main, extension.validSchema);
}

/** The spec, where it is at hand, knows a requirement's line better than a row that may be stale. */
function locateRows({ rows, source, spec }: ChecksFile, extension: Extension): CheckRow[] {
  const places = new RowPlaces(rows, extension);
  return rows.map((row) => {
    const found = places.get(row);
    if (found) return { ...row, file: found.file, line: found.line };
    const file = row.source ? undefined : (row.file ?? spec);
    if (file === undefined) return { ...row, file: source.name, line: row.position.line };
    const path = isAbsolute(file) ? file : join(dirname(source.name), file);
    return { ...row, file: posix.normalize(path.replaceAll("\\", "/")) };
  });
}

function chooseRevisions(asked: string[] | undefined, claimed: string[]) {
  const wanted = [...new Set(asked?.flatMap((list) => list.split(",")) ?? claimed)];
  if (wanted.length === 0) return { revisions: SUPPORTED_REVISIONS, areRevisionsClaimed: false };
  const canTest = (date: string) => REVISION_DATE.test(date) && revisionOf(date).shapes;
  const revisions = wanted.filter(canTest).map(revisionOf).sort(newestFirst);
  const other = wanted.find((date) => !canTest(date));
  if (other !== undefined && (asked || revisions.length === 0)) {
    const supported = datesOf(SUPPORTED_REVISIONS).join(", ");
    throw new InputError(`Cannot test protocol revision "${other}". Use ${supported}.`);
  }
  return { revisions, areRevisionsClaimed: true };
}

/** A revision that is not known has the rows of the one it is read as, unless rows tell the two apart. */
function extendToUnknown(rows: CheckRow[], revisions: readonly Revision[]): CheckRow[] {
  const named = new Set(rows.flatMap(({ protocols = [] }) => protocols));
  return rows.map((row) => {
    const { protocols } = row;
    const alike = revisions.filter(
      ({ date, readAs }) => readAs && protocols?.includes(readAs) && !named.has(date),
    );
    return { ...row, protocols: protocols && [...protocols, ...datesOf(alike)] };
  });
}

function chooseSettings(
  peer: Peer,
  tested: Peer,
  { extension, checks }: Inputs,
  values: SchemaValues,
): JsonObject {
  const member = `${peer}Settings` as const;
  const given = checks?.[member];
  const nodes = settingsOf(extension.validSchema, peer).map(({ node }) => node);
  if (given) {
    if (values.examples.fits(nodes, given)) return given;
    throw checks.yaml.errorAt([member], `\`${member}\` does not match the schema.`);
  }
  const example = values.validExamples(nodes).find(isJsonObject);
  const hasSteps = checks?.rows.some(({ steps }) => steps !== undefined);
  if (example && (tested === "client" || !hasSteps)) return example;
  const names = requiredBy(nodes);
  const ofExample = Object.fromEntries(
    Object.entries(example ?? {}).filter(([name]) => names.includes(name)),
  );
  const required = values.examples.fits(nodes, ofExample)
    ? ofExample
    : findExampleSettings(extension, peer);
  // A server's steps are written for the required settings, and declare the others themselves.
  return tested === "server" ? required : values.withOptionalSettings(nodes, required);
}

function chooseTools(
  entries: Record<string, ToolEntry>,
  flags: string[],
  schema: ExtensionSchema,
): TestPlan["tools"] {
  const tools = new Map(Object.entries(entries));
  const roles = new Set([HARMLESS_TOOL, ...tools.keys(), ...causesOf(schema)]);
  for (const flag of flags) {
    const [, role = HARMLESS_TOOL, name, json] =
      /^(?:([\w./-]+)=)?([^\s{]+)\s*(.*)$/s.exec(flag.trim()) ?? [];
    const args = json ? parseObject(json) : {};
    if (!name || !args) {
      throw new InputError(
        `--tool takes a name, and its arguments as a JSON object: --tool 'greet {"name":"Ada"}'.`,
      );
    }
    if (!roles.has(role)) {
      const known = [...roles].join(", ");
      throw new InputError(`The checks have no tool in the role "${role}". They have: ${known}.`);
    }
    tools.set(role, { name, arguments: args });
  }
  return tools;
}

function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
