import { readBytes, sourceOf } from "../../../base/disk.js";
import { InputError } from "../../../base/errors.js";
import type { Source } from "../../../base/source.js";
import { titleOf } from "../../../extension/document/header.js";
import { SpecFile } from "../../../extension/spec.js";
import {
  identifierProblem,
  isReservedPrefix,
  OFFICIAL_PREFIX,
  splitIdentifier,
} from "../../../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS } from "../../../mcp/names.js";
import { isSpecPath } from "../../../project/spec-paths.js";
import { isTypeScriptFile } from "../../../schema/typescript/load.js";
import type { Answers } from "../answers.js";
import { readName } from "../name.js";

/** The author's file, from which a project starts. */
export interface Start {
  source: Source;
  bytes: Uint8Array;
  spec?: SpecFile;
  /** The one that the spec has, whether or not a project can. */
  identifier?: string;
  /** The spec's, without a SEP's number. */
  title?: string;
  /** The answers that the file gives. */
  answers: Partial<Pick<Answers, "vendor" | "name" | "specExtension">>;
}

export function readStart(path: string, cwd: string): Start {
  const bytes = readBytes(path, cwd);
  if (!bytes) throw new InputError(`${path} does not exist.`);
  const source = sourceOf(path, cwd, bytes);
  if (!source.text.trim()) throw new InputError(`${path} is empty.`);
  if (isTypeScriptFile(path) || /\.json$/i.test(path)) return { source, bytes, answers: {} };
  if (!isSpecPath(path)) {
    throw new InputError(
      `--from takes a JSON Schema (.json), TypeScript declarations (.ts) or a spec (.md, .mdx). ${path} is none of these.`,
    );
  }
  const spec = new SpecFile(source);
  if (spec.document.regions.length > 0) {
    throw new InputError(
      `${path} has regions that \`generate\` fills from a schema, so it could not stay as it is. Start from that schema, or remove the "mcp-extension:begin" and "mcp-extension:end" lines.`,
    );
  }
  const { document } = spec;
  // A spec whose examples show an official extension builds on that one.
  const [negotiated, another] = new Set(
    spec.keyUses.flatMap(({ name, role }) =>
      role === "extension" && !OFFICIAL_EXTENSIONS.has(name) ? name : [],
    ),
  );
  const identifier = spec.declaredIdentifier ?? (another ? undefined : negotiated);
  const title = (document.frontMatterTitle ?? titleOf(document)?.title)?.replace(
    /^SEP[- ]?\w+: /i,
    "",
  );
  return {
    source,
    bytes,
    spec,
    identifier,
    title,
    answers: {
      ...answersFrom(identifier),
      ...(/\.mdx$/i.test(path) && { specExtension: ".mdx" }),
    },
  };
}

/** None for an identifier that no project can have: the author is then asked for one. */
function answersFrom(identifier = ""): Start["answers"] {
  const { prefix = "", name = "" } = splitIdentifier(identifier) ?? {};
  const isUsable =
    !identifierProblem(identifier) &&
    "value" in readName(name) &&
    (prefix === OFFICIAL_PREFIX || !isReservedPrefix(prefix));
  return isUsable ? { vendor: prefix, name } : {};
}
