import { readFileSync } from "node:fs";
import { apiCompare } from "api-smart-diff";

const [older, newer] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
console.log(apiCompare(older, newer).diffs.length, apiCompare(newer, older).diffs.length);
