import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SCHEMA = "schema/draft/schema.json";
const SPEC = "specification/draft/rate-hints.md";

const edits = {
  [SCHEMA]: (text) => {
    const schema = JSON.parse(text);
    schema.$defs.ClientSettings.required = ["warnBelow"];
    return JSON.stringify(schema, null, 2);
  },
  [SPEC]: (text) => text.replace("**MUST** validate", "**SHOULD** validate"),
};

export default function* checkCases({ cli, scratch }) {
  const tinySchema = (name, maximum) => {
    const path = join(scratch, name);
    writeFileSync(path, JSON.stringify({ properties: { limit: { type: "integer", maximum } } }));
    return path;
  };
  const tinyPair = [tinySchema("tiny-old.json", 100), tinySchema("tiny-new.json", 50)];
  const tinyDiff = {
    name: "a tiny `diff`",
    args: () => [cli, "diff", ...tinyPair],
    exitCodes: [1],
  };

  const cases = [
    ["unchanged", []],
    ["schema edited", [SCHEMA]],
    ["schema and spec edited", [SCHEMA, SPEC]],
  ];
  for (const [index, [name, paths]] of cases.entries()) {
    const cwd = join(scratch, `check-${index}`);
    const answers = ["--vendor", "com.example", "--name", "rate-hints", "--no-install"];
    execFileSync(process.execPath, [cli, "create", cwd, "--template=basic", ...answers]);
    const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
    execFileSync("git", ["add", "--all"], { cwd });
    execFileSync("git", [...identity, "commit", "--no-gpg-sign", "--message", "Create"], { cwd });
    for (const path of paths) {
      writeFileSync(join(cwd, path), edits[path](readFileSync(join(cwd, path), "utf8")));
    }
    yield {
      name: `\`check\` on a generated project, ${name}`,
      ours: { cwd, args: () => [cli, "check"], exitCodes: [paths.length > 0 ? 1 : 0] },
      against: [tinyDiff],
    };
  }
}
