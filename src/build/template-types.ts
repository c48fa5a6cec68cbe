import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { generateTypes } from "../codegen/types.js";
import { DEFAULT_ANSWERS, identifierOf } from "../create/answers.js";
import { prebuiltTypesPath, STAND_IN } from "../create/prebuilt-types.js";
import { renderTemplate } from "../create/render.js";
import { TEMPLATE_NAMES } from "../create/templates.js";
import { schemaPath } from "../project/project.js";

export function prebuildTemplateTypes(): void {
  for (const template of TEMPLATE_NAMES) {
    const files = renderTemplate(
      { ...DEFAULT_ANSWERS, ...STAND_IN, template },
      { packageManager: { name: "npm" }, toolSpec: "", today: "" },
    );
    const schema = JSON.parse(files.get(schemaPath()) ?? "");
    mkdirSync(dirname(prebuiltTypesPath(template)), { recursive: true });
    writeFileSync(prebuiltTypesPath(template), generateTypes(schema, identifierOf(STAND_IN)));
  }
}
