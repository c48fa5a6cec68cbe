import { Option } from "@commander-js/extra-typings";

export function extensionOption() {
  return new Option("--extension <name>", "Only this extension, by its name or identifier");
}
