import { Node } from "ts-morph";
import type { Edits } from "../../../base/edits.js";
import { addOption, findOptions } from "./definition.js";
import { DEFINERS } from "./handlers.js";
import { recognise, tryEdit } from "./source-edit.js";

/** Has the server at `path` take the add-ons' options and pass them on. False if it cannot tell how. */
export function passAddonOptions(edits: Edits, path: string): boolean {
  const problem = tryEdit(edits, path, (source) => {
    const call = source.findCall(DEFINERS.server);
    const { name, type } = findOptions(call);
    const options = recognise(Node.isInterfaceDeclaration(type) && type, "it has no interface");
    const base = options.getExtends().at(-1);
    const last = base ?? options.getNameNode();
    recognise(options.getTypeParameters().length === 0, "its options are generic");
    source.insert(last.getEnd(), base ? ", AddonOptions" : " extends AddonOptions");
    addOption(source, call, "addons", name.replace("?", ""));
    source.importName("AddonOptions", "./generated/server.js", "type");
  });
  return problem === undefined;
}
