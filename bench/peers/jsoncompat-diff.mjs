import { readFileSync } from "node:fs";
import { check_compat, initSync } from "jsoncompat";

const [older, newer] = process.argv.slice(2).map((path) => readFileSync(path, "utf8"));
const wasm = new URL("node_modules/jsoncompat/jsoncompat_wasm_bg.wasm", import.meta.url);
initSync({ module: readFileSync(wasm) });
console.log(check_compat(older, newer, "deserializer"), check_compat(older, newer, "serializer"));
