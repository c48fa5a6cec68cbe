import { InputError } from "../../base/errors.js";
import type { Selection, Undecided } from "../../commands/init/search.js";
import { printable } from "../../report/printable.js";
import type { Session } from "../session.js";
import { flagWords } from "../shell-word.js";

const OTHER_WAYS =
  "Name the files with --spec and --schema, or start a new extension with `mcp-extension create`.";

/** Asks which candidate is meant. Where it cannot ask, it stops with the command for each. */
export async function choose(
  session: Session,
  { fitSeveral, candidates }: Undecided,
  flags: Record<string, unknown>,
): Promise<Selection> {
  if (candidates.length === 0) throw new InputError(`Found no spec and no schema. ${OTHER_WAYS}`);
  const problem = fitSeveral
    ? "Several documents could be the extension's spec."
    : "No document defines an MCP extension by its identifier.";
  if (flags.yes || !session.canAsk) {
    const commands = candidates.flatMap(({ description, selection }) => [
      `  # ${description}`,
      `  mcp-extension init ${flagWords({ ...flags, ...selection }).join(" ")}`,
    ]);
    const opening = `${problem} Nothing was written. Run the command for the one that you mean:`;
    throw new InputError([opening, "", ...commands, "", `None of these? ${OTHER_WAYS}`].join("\n"));
  }

  session.print(problem);
  const { ask } = await import("../ask.js");
  const index = await ask<number>({
    type: "select",
    message: "Which do you want to adopt?",
    choices: [
      ...candidates.map(({ description, selection }) => {
        const [path, another] = Object.values(selection).flat();
        return { title: printable(another ? description : `${path} (${description})`) };
      }),
      { title: "none of these" },
    ].map((choice, value) => ({ ...choice, value })),
  });
  const chosen = candidates[index];
  if (!chosen) throw new InputError(`Nothing was written. ${OTHER_WAYS}`);
  return chosen.selection;
}
