import Handlebars from "handlebars/runtime.js";
import type { JsonValue } from "../../base/json.js";
import { printJson } from "../../base/json.js";
import { codeSpan, markdownProse } from "../../report/markdown-text.js";
import { accessTo, propertyKey } from "../typescript/types/print-type.js";
import { printValue } from "../typescript/types/print-value.js";
import { loadCompiled } from "./compiled.js";

/** For every template. */
export const jsonHelpers = {
  json: (value: JsonValue) => JSON.stringify(value),
  /** A value on several lines, for a place that is indented by `depth` spaces. */
  block: (value: JsonValue, depth: number) =>
    printJson(value).replaceAll("\n", `\n${" ".repeat(depth)}`),
};

const helpers = {
  ...jsonHelpers,
  markdown: (text: string) => markdownProse(text),
  /** The block's text as one string of JSON or YAML. */
  quoted(this: unknown, { fn }: { fn(context: unknown): string }) {
    return JSON.stringify(fn(this));
  },
  span: (text: string) => codeSpan(text),
  property: propertyKey,
  access: accessTo,
  /** A value as TypeScript, for a place that is indented by `depth` spaces. */
  value: (value: JsonValue, depth: number) => printValue(value, 70, " ".repeat(depth)),
  isGiven: (value: unknown) => value !== undefined,
};

/** Renders a file of a folder of templates/. */
export function renderSnippet(name: string, context: object, folder = "add"): string {
  const { files } = loadCompiled(folder);
  return Handlebars.template(files[name] as TemplateSpecification)(context, { helpers });
}

/** What ends the names of an add-on's tools, so that two extensions can share a server. */
export function toolSuffixOf(extensionName: string): string {
  return extensionName.replace(/[.-]/g, "_");
}
