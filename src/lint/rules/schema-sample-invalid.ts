import type { JsonValue } from "../../base/json.js";
import { defineMessages, type FindingMessage } from "../../report/message.js";
import { keywordsOf } from "../../schema/structure.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

const say = defineMessages({
  invalid: (sample: "default" | "example", path: string, reason: FindingMessage) => ({
    message: `This ${sample} does not fit its schema: ${path ? `\`${path}\`` : "it"} ${reason.text}.`,
    hint: "Use a value that the schema accepts.",
  }),
});

export const schemaSampleInvalid: SchemaRule = {
  id: "schema-sample-invalid",
  severity: "error",
  summary: "A `default` or one of the `examples` does not fit its own schema.",
  reason:
    "Validators never look at these values, but people and code generators copy them into messages.",
  source: SOURCES.schemas,
  example: {
    language: "json",
    bad: '{ "type": "integer", "minimum": 1, "default": 0 }',
    good: '{ "type": "integer", "minimum": 1, "default": 1 }',
  },
  *check({ subschemas, validate }) {
    for (const node of subschemas) {
      const value = keywordsOf(node);
      const examples = Array.isArray(value.examples) ? value.examples : [];
      const samples: Array<[string, JsonValue | undefined]> = [
        ["default", value.default],
        ...examples.map((example, index): [string, JsonValue] => [`examples/${index}`, example]),
      ];
      for (const [place, sample] of samples) {
        const [violation] = sample === undefined ? [] : validate(node, sample);
        if (!violation) continue;
        yield {
          place: { file: node.file, pointer: `${node.pointer}/${place}${violation.instancePath}` },
          message: say.invalid(
            place === "default" ? "default" : "example",
            violation.instancePath,
            violation.reason,
          ),
        };
      }
    }
  },
};
