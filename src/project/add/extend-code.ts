import { posix } from "node:path";
import {
  DEFINERS,
  type HandlerChange,
  methodChanges,
  notificationChanges,
} from "../../codegen/handlers.js";
import { findUnmetImport } from "../../codegen/imports.js";
import { SourceEdit, Unrecognised } from "../../codegen/source-edit.js";
import { InputError } from "../../errors.js";
import { printJson } from "../../json.js";
import type { Edits } from "../edits.js";
import { listFiles } from "../files.js";
import { withLineBreaksOf } from "../line-breaks.js";
import { capitalize, splitWords } from "../names.js";
import { schemaPath, TYPES_PATH } from "../project.js";
import type { Addition, Message } from "./addition.js";
import { definitionsFor } from "./extend-schema.js";
import { renderSnippet } from "./snippets.js";

/** Edits both handlers, or throws with the code that the author has to add. */
export function extendHandlers(edits: Edits, message: Message): void {
  const changes = message.kind === "method" ? methodChanges(message) : notificationChanges(message);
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

  const definitions = printJson(definitionsFor(message)).slice(2, -2).replace(/^ {2}/gm, "");
  const steps = [
    { where: `In ${schemaPath()}, add to the definitions`, code: definitions },
    ...changes.flatMap(({ side, byHand }) =>
      byHand.map(({ where, code }) => ({ where: `In the ${side}, add ${where}`, code })),
    ),
  ];
  throw new InputError(
    [
      `${problems.join("\n")}\nNothing was changed. To add the ${message.kind} by hand:`,
      ...steps.map(({ where, code }) => `${where}:\n${code.replace(/^/gm, "    ")}`),
      "Then describe it in the spec, and run the `generate` script.",
    ].join("\n\n"),
  );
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
  const [only, ...others] = listFiles(edits.root, "src", {
    enters: (folder) => folder !== "src/runtime",
  }).filter((path) => path.endsWith(".ts") && edits.read(path).includes(`${DEFINERS[side]}(`));
  return only && others.length === 0 ? only : `src/${side}.ts`;
}

/** Writes a test, or says why it cannot: a test that does not compile would break the build. */
export async function addTest(edits: Edits, addition: Addition): Promise<string[]> {
  const kind = addition.kind === "setting" ? `${addition.side}-setting` : addition.kind;
  const path = `test/${splitWords(addition.key).join("-")}-${kind}.test.ts`;
  if (edits.readIfPresent(path) !== undefined)
    return [`No test was added, because ${path} exists.`];

  const test = await renderSnippet(`${kind}.test.ts`, {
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
