import type { Edits } from "../../../base/edits.js";
import { YamlEditor } from "../../../emit/documents/checks/yaml-editor.js";
import { checksPath } from "../../../project/layout.js";
import type { Project } from "../../../project/project.js";
import { readChecksFile } from "../../../verify/file/read.js";

const EXAMPLE_TOOL = "greet";

/** Lets `verify` call the example server's tool. Gives a note for each tool that the author has named. */
export function nameExampleTool({ manifest }: Project, edits: Edits): string[] {
  const name = checksPath(manifest);
  const text = edits.readIfPresent(name);
  if (text === undefined) return [];
  const file = readChecksFile({ name, text });
  if (file.tools?.harmless && !file.tools.harmless.name) {
    const editor = new YamlEditor(file);
    editor.set(["tools", "harmless"], "name", EXAMPLE_TOOL);
    edits.write(name, editor.result());
  }
  return Object.values(file.tools ?? {}).flatMap((tool) =>
    tool.name && tool.name !== EXAMPLE_TOOL
      ? `${name} names the tool ${tool.name}. Give examples/server.ts one of that name, for the \`verify\` script.`
      : [],
  );
}
