import { shapesAt } from "../../extension/core-members.js";
import { bindingMessagesOf } from "../../extension/document/binding.js";
import { memberAt, membersOf } from "../../extension/document/json-node.js";
import { NEWEST_REVISION } from "../../mcp/revisions/index.js";
import { defineMessages, quote } from "../../report/message.js";
import { propertyAt } from "../../schema/structure.js";
import { jsonFence, type SpecRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const LISTEN = "subscriptions/listen";

const withFilter = (name: string) =>
  `- **Extension Identifier**: \`com.example/shelves\`\n\nA client MAY ask for \`${name}\`.\n\n${jsonFence(`{ "method": "${LISTEN}", "params": { "notifications": { "${name}": true } } }`)}`;

const say = defineMessages({
  added: (name: string) => ({
    message: `The example adds ${quote(name)} to \`${LISTEN}\`, where other SDKs may not carry it.`,
    hint: "To work on every SDK's public API, send the notifications during a request of the extension's own.",
  }),
});

export const listenAddition: SpecRule = {
  id: "listen-addition",
  severity: "warning",
  summary: "An example adds a parameter or a filter to `subscriptions/listen`.",
  reason:
    "An SDK may answer that request itself, before any extension sees it, as the TypeScript SDK does. The extension is valid all the same.",
  source: SOURCES.portability,
  example: {
    language: "markdown",
    bad: withFilter("shelvesChanged"),
    good: withFilter("resourcesListChanged"),
  },
  *check(spec) {
    const requests = bindingMessagesOf(spec).filter(({ method }) => method === LISTEN);
    if (requests.length === 0 || !spec.specifiesExtension) return;
    const shapes = shapesAt(NEWEST_REVISION, LISTEN, "request");
    for (const { params } of requests) {
      for (const path of [[], ["notifications"]]) {
        for (const { key } of membersOf(path.length > 0 ? memberAt(params, ...path) : params)) {
          if (propertyAt(shapes, ...path, key.name).length > 0) continue;
          yield { at: key.start, cause: key.name, message: say.added(key.name) };
        }
      }
    }
  },
};
