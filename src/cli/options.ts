import { Option } from "@commander-js/extra-typings";

export function extensionOption() {
  return new Option("--extension <name>", "Only this extension, by its name or identifier");
}

/** The parser of an option that can be given several times. */
export function collect(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}
