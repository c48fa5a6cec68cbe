import { bindingMessagesOf } from "../../extension/document/binding.js";
import { memberAt, stringOf } from "../../extension/document/json-node.js";
import { defineMessages, quote } from "../../report/message.js";
import { isTool, objectsNear } from "../examples/tools.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const MAX_LENGTH = 128;
const OTHER_CHARACTERS = /[^\w.-]+/g;
const PLACEHOLDER = /\.\.\.|…|<.*>|\{.*\}|^\[.*\]$|^\$| \| |\*/;

const withName = (name: string) =>
  jsonFence(`{ "name": "${name}", "inputSchema": { "type": "object" } }`);

const say = defineMessages({
  characters: (name: string) => ({
    message: `The tool name ${quote(name)} has characters other than ASCII letters, digits, \`_\`, \`-\` and \`.\`.`,
    hint: `Use a name such as ${quote(name.replace(OTHER_CHARACTERS, "_"))}.`,
  }),
  tooLong: (name: string) => ({
    message: `The tool name ${quote(name)} has more than ${MAX_LENGTH} characters.`,
    hint: "Shorten it.",
  }),
});

export const toolName: SpecRule = {
  id: "tool-name",
  severity: "warning",
  summary: "An example has a tool name that MCP advises against.",
  reason: `MCP says that a tool's name should have at most ${MAX_LENGTH} characters, and only ASCII letters, digits, \`_\`, \`-\` and \`.\`. A host may refuse any other. Unlike a method, a tool has no slash in its name.`,
  source: SOURCES.toolNames,
  example: { language: "markdown", bad: withName("shelves/find"), good: withName("shelves_find") },
  *check(spec) {
    if (spec.isRecord) return;
    const tools = objectsNear(spec, /inputSchema|tools/).filter(isTool);
    const calls = bindingMessagesOf(spec).filter(({ method }) => method === "tools/call");
    for (const node of [...tools, ...calls.map(({ params }) => params)]) {
      const member = memberAt(node, "name");
      const name = stringOf(member);
      if (!member || name === undefined) continue;
      const place = { at: member.start, cause: name };
      if (name.length > MAX_LENGTH) yield { ...place, message: say.tooLong(name) };
      else if (name.match(OTHER_CHARACTERS) && !PLACEHOLDER.test(name)) {
        yield { ...place, message: say.characters(name) };
      }
    }
  },
};
