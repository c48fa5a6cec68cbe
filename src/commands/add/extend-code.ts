import { posix } from "node:path";
import { capitalize, splitWords } from "../../base/casing.js";
import type { Edits } from "../../base/edits.js";
import { InputError } from "../../base/errors.js";
import { printJson } from "../../base/json.js";
import { withLineBreaksOf } from "../../base/line-breaks.js";
import { listFiles } from "../../base/list-files.js";
import type { Addition } from "../../emit/addition.js";
import {
  DEFINERS,
  type HandlerChange,
  methodChanges,
  notificationChanges,
  settingChanges,
} from "../../emit/code/handlers.js";
import { findUnmetImport } from "../../emit/code/imports.js";
import { SourceEdit, Unrecognised } from "../../emit/code/source-edit.js";
import { renderSnippet } from "../../emit/templates/snippets.js";
import { schemaPath, TYPES_PATH } from "../../project/project.js";
import { definitionsFor, propertyFor } from "./extend-schema.js";

/** Edits both handlers, or throws with the code that the author has to add. */
export function extendHandlers(edits: Edits, addition: Addition): void {
  const changes = changesFor(addition);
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

  const [place, members] =
    addition.kind === "setting"
      ? [`properties of ${addition.definition.name}`, { [addition.key]: propertyFor(addition) }]
      : ["definitions", definitionsFor(addition)];
  const code = printJson(members).slice(2, -2).replace(/^ {2}/gm, "");
  const steps = [
    { where: `In ${schemaPath()}, add to the ${place}`, code },
    ...changes.flatMap(({ side, byHand }) =>
      byHand.map(({ where, code }) => ({ where: `In the ${side}, add ${where}`, code })),
    ),
  ];
  throw new InputError(
    [
      `${problems.join("\n")}\nNothing was changed. To add the ${addition.kind} by hand:`,
      ...steps.map(({ where, code }) => `${where}:\n${code.replace(/^/gm, "    ")}`),
      "Then describe it in the spec, and run the `generate` script.",
    ].join("\n\n"),
  );
}

function changesFor(addition: Addition): HandlerChange[] {
  if (addition.kind === "setting") return settingChanges(addition.key, addition.side);
  return addition.kind === "method" ? methodChanges(addition) : notificationChanges(addition);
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
  const [only, ...others] = listFiles(
    edits.root,
    "src",
    (folder) => folder !== "src/generated" && folder !== "src/runtime",
  ).filter((path) => path.endsWith(".ts") && edits.read(path).includes(`${DEFINERS[side]}(`));
  return only && others.length === 0 ? only : `src/${side}.ts`;
}

/** Writes a test, or says why it cannot: a test that does not compile would break the build. */
export function addTest(edits: Edits, addition: Addition): string[] {
  const kind = addition.kind === "setting" ? `${addition.side}-setting` : addition.kind;
  const path = `test/${splitWords(addition.key).join("-")}-${kind}.test.ts`;
  if (edits.readIfPresent(path) !== undefined)
    return [`No test was added, because ${path} exists.`];

  const test = renderSnippet(`${kind}.test.ts`, {
    ...addition,
    listener: `on${capitalize(addition.key)}`,
  });
  const unmet = findUnmetImport(test, (module) => edits.readIfPresent(posix.join("test", module)));
  if (unmet) {
    return [
      `No test was added, because it needs \`${unmet.name}\` from ${posix.join("test", unmet.module)}.`,
    ];
  }
  edits.write(path, withLineBreaksOf(edits.read(schemaPath()), test));
  return [];
}
