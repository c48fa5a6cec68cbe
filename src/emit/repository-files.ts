import { scriptCommand } from "../project/package-manager.js";
import { ADOPTED_TOOL, RUN_ADOPTED_TOOL } from "../project/vendored-tool.js";
import type { LanguageParts, NewProject } from "./language.js";
import { Templates } from "./templates/templates.js";

const UNPACKED_TOOL = 'node "$RUNNER_TEMP/package/bin/mcp-extension.js"';

/** The parts of all languages, each name's one after the other. */
export function joinParts(ofLanguages: readonly LanguageParts[]): LanguageParts {
  const joined: LanguageParts = {};
  for (const [name, text] of ofLanguages.flatMap(Object.entries<string>)) {
    joined[name] = name in joined ? `${joined[name]}\n${text}` : text;
  }
  return joined;
}

/** The README, the guides, the workflow and .gitignore. With `hasPackage`, scripts run the tool. */
export function renderRepositoryFiles(
  project: NewProject,
  parts: LanguageParts,
  hasPackage: boolean,
): Map<string, string> {
  const commandOf = (tool: string) => (command: string, given: unknown) => {
    const args = typeof given === "string" ? given : "";
    if (hasPackage) return scriptCommand(project.packageManager, command, args);
    return `${tool} ${command} ${args}`.trimEnd();
  };
  const context = {
    ...project,
    parts: { ignored: "", ...parts },
    hasCode: Object.keys(parts).length > 0,
    hasPackage,
    tool: RUN_ADOPTED_TOOL,
    toolFile: ADOPTED_TOOL,
    toolInCi: hasPackage ? "node_modules/.bin/mcp-extension" : UNPACKED_TOOL,
  };
  const helpers = { run: commandOf("mcp-extension"), runInCi: commandOf(UNPACKED_TOOL) };
  return new Templates(["repository/base"], context, helpers).renderAll();
}
