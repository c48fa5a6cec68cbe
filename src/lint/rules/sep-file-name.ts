import { numberOfLink } from "../../extension/document/sep.js";
import { DRAFT_SEP_NUMBER } from "../../mcp/sep.js";
import { defineMessages, quote } from "../../report/message.js";
import type { SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const SEP = "# SEP-0000: Shelves";

const say = defineMessages({
  malformed: (name: string, { meant }: { meant: string }) => ({
    message: `${quote(name)} is not the name of a SEP.`,
    hint: `Rename the file to ${quote(meant)}.`,
  }),
  otherTitle: (inTitle: string, inName: string) => ({
    message: `The title has the number ${inTitle}, but the file name has ${inName}.`,
    hint: "Use the number of the pull request in both.",
  }),
  otherPullRequest: (pullNumber: number, own: string) => ({
    message: `The pull request has the number ${pullNumber}, but the SEP has ${own}.`,
    hint: `Put ${pullNumber} in the title and the file name.`,
  }),
});

export const sepFileName: SpecRule = {
  id: "sep-file-name",
  severity: "error",
  summary: "A SEP's file name, title and pull request do not have the same number.",
  reason:
    "MCP's site skips a file that is not named `NUMBER-title.md`, and takes the number from the name. It is `0000` until there is a pull request.",
  source: SOURCES.sepRenderer,
  example: {
    language: "markdown",
    bad: SEP,
    good: SEP,
    files: { bad: "seps/shelves.md", good: "seps/0000-shelves.md" },
  },
  *check({ sep }) {
    if (!sep) return;
    const [, number] = /^(\d+)-.+\.md$/.exec(sep.fileName ?? "") ?? [];
    const pullRequest = sep.predatesTemplate ? undefined : sep.header.get("PR");
    const pullNumber = Number(pullRequest && numberOfLink(pullRequest)) || undefined;
    if (sep.fileName && !number) {
      const title = sep.fileName
        .replace(/^(?:sep)?[-_ ]?\d*[-_ ]?|\.\w+$/gi, "")
        .replace(/[\W_]+/g, "-");
      yield {
        at: "document",
        message: say.malformed(sep.fileName, {
          meant: `${pullNumber ?? sep.number ?? DRAFT_SEP_NUMBER}-${title.toLowerCase() || "title"}.md`,
        }),
        severity: sep.isFiled ? undefined : "warning",
      };
    } else if (number && sep.number !== undefined && Number(sep.number) !== Number(number)) {
      yield { at: "document", message: say.otherTitle(sep.number, number) };
      return;
    }
    const own = sep.number ?? number;
    if (!pullRequest || !pullNumber || own === undefined || Number(own) === pullNumber) return;
    yield {
      at: pullRequest.at,
      message: say.otherPullRequest(pullNumber, own),
      // The renaming is a step that follows the submission.
      severity: Number(own) === 0 ? "info" : "warning",
    };
  },
};
