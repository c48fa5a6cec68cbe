import { sharedTypesOf } from "../../commands/add/field-owner.js";
import { PLAIN_TYPES, readFieldName } from "../../commands/add/field-types.js";
import { ask } from "../ask.js";
import { confirm, select, text } from "../question-kinds.js";
import type { Answers, Interview } from "./interview.js";

const OTHER = "another type";

/** The type of a whole value, and its fields if it is an object. `usual` is the flag's default. */
export async function askValue(interview: Interview, usual: string): Promise<void> {
  const { type, field } = interview.request;
  if (field !== undefined || (type !== undefined && type !== "object")) return;
  await interview.settleFlag("type", () => askType(interview, "  Type", usual));
  if (interview.request.type !== "object") return;
  await askFields(interview, "Field");
  if (interview.request.field) interview.keep({ type });
}

/** `prefix` is `result.` for the fields of a result. */
export async function askFields(interview: Interview, noun: string, prefix = ""): Promise<void> {
  for (;;) {
    const { field = [], fieldDescription = [] } = interview.request;
    const withField = (flag: string): Answers => ({ field: [...field, prefix + flag] });
    const name = await interview.askUntil(
      async () => (await ask<string>(text(`  ${noun} name, or Enter to go on`))).trim(),
      (typed) => typed && readFieldName(typed) && interview.try(withField(`${typed}:any`)),
    );
    if (!name) return;
    const type = await interview.askUntil(
      () => askType(interview, "    Type", "string"),
      (typed) => interview.try(withField(`${name}:${typed}`)),
    );
    await interview.settle(async () => {
      const isRequired = await ask(confirm("    Required?", false));
      return withField(`${name}:${type}${isRequired ? ":required" : ""}`);
    });
    const description = await askDescription("    Description");
    if (description) {
      interview.keep({
        fieldDescription: [...fieldDescription, `${prefix}${name}:${description}`],
      });
    }
  }
}

export async function askDescription(message: string): Promise<string | undefined> {
  return (await ask<string>(text(`${message}, in a sentence`))).trim() || undefined;
}

async function askType({ extension }: Interview, message: string, usual: string): Promise<string> {
  const shared = sharedTypesOf(extension.validSchema).map(({ name }) => name);
  const types = [...new Set([usual, ...PLAIN_TYPES, "string[]", ...shared, OTHER])];
  const describe = (type: string) =>
    type === OTHER ? "enum=a,b,c, any, TYPE[] or a JSON Schema" : "";
  const chosen = await ask<string>(select(message, types, describe));
  return chosen === OTHER ? (await ask<string>(text(`${message}, as for --type`))).trim() : chosen;
}
