import { posix } from "node:path";
import { capitalize, splitWords } from "../../base/casing.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { carrierOf, type Feature, serverMessageOf, snippetNameOf } from "../../emit/feature.js";
import { renderSnippet } from "../../emit/templates/snippets.js";
import { changesFor, DEFINERS, type HandlerChange } from "../../emit/typescript/code/handlers.js";
import { findUnmetImport } from "../../emit/typescript/code/imports.js";
import { SourceEdit, Unrecognised } from "../../emit/typescript/code/source-edit.js";
import { OwnFiles } from "../../project/own-files.js";
import { schemaPath, TYPES_PATH } from "../../project/project.js";

/** `steps` has the code that the author would have to add. */
export class UneditableHandler extends InputError {
  constructor(
    message: string,
    readonly feature: Feature,
    readonly steps: HandlerChange["byHand"],
  ) {
    super(message);
  }
}

export function extendHandlers(edits: Edits, feature: Feature): void {
  const changes = changesFor(feature);
  const problems = changes.flatMap((change) => {
    const path = findHandlerFile(edits, change.side);
    try {
      applyChange(edits, path, change);
      return [];
    } catch (error) {
      if (error instanceof Unrecognised) return [`Cannot edit ${path}: ${error.message}.`];
      throw error;
    }
  });
  if (problems.length === 0) return;
  const steps = changes.flatMap(({ side, byHand }) =>
    byHand.map(({ where, code }) => ({ where: `In the ${side}, add ${where}`, code })),
  );
  throw new UneditableHandler(problems.join("\n"), feature, steps);
}

function applyChange(edits: Edits, path: string, change: HandlerChange): void {
  const text = edits.readIfPresent(path);
  if (text === undefined) throw new Unrecognised("it does not exist");
  const source = new SourceEdit(text);
  const typesModule = posix.relative(posix.dirname(path), TYPES_PATH).replace(/\.ts$/, ".js");
  change.apply(source, typesModule.startsWith(".") ? typesModule : `./${typesModule}`);
  edits.write(path, source.result());
}

/** The usual file, unless the author has moved the handler to one other. */
function findHandlerFile(edits: Edits, side: HandlerChange["side"]): string {
  const [only, ...others] = new OwnFiles(edits.root)
    .list("src", (folder) => folder !== "src/generated" && folder !== "src/runtime")
    .filter((path) => path.endsWith(".ts") && edits.read(path).includes(`${DEFINERS[side]}(`));
  return only && others.length === 0 ? only : `src/${side}.ts`;
}

/** Writes a test, or says why it cannot: a test that does not compile would break the build. */
export function addTest(edits: Edits, feature: Feature): string[] {
  const kind = snippetNameOf(feature);
  const path = `test/${splitWords(feature.key).join("-")}-${kind}.test.ts`;
  if (edits.readIfPresent(path) !== undefined)
    return [`No test was added, because ${path} exists.`];

  const test = renderSnippet(`${kind}.test.ts`, {
    ...feature,
    canBeInvalid:
      feature.kind === "setting" && (feature.isRequired || feature.invalid !== undefined),
    listener: `on${capitalize(feature.key)}`,
    carrier:
      feature.kind === "meta" &&
      (feature.place === "message" ? serverMessageOf(feature) : carrierOf(feature)),
  });
  const need = findUnmetImport(path, test, (module) => edits.readIfPresent(module));
  if (need) return [`No test was added, because it needs ${need}.`];
  edits.write(path, withLineBreaksOf(edits.read(schemaPath()), test));
  return [];
}
