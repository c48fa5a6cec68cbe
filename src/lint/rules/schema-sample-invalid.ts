import type { JsonValue } from "../../base/json.js";
import { keywordsOf } from "../../schema/structure.js";
import type { SchemaRule } from "../rule.js";
import { SOURCES } from "../sources.js";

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
        const subject = violation.instancePath ? `\`${violation.instancePath}\`` : "it";
        yield {
          place: { file: node.file, pointer: `${node.pointer}/${place}${violation.instancePath}` },
          message: `This ${place === "default" ? "default" : "example"} does not fit its schema: ${subject} ${violation.reason}.`,
          hint: "Use a value that the schema accepts.",
        };
      }
    }
  },
};
