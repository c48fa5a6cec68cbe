import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SCHEMA = "schema/draft/schema.json";

const COMMANDS = [
  ["add", "method", "search", "--field", "query:string:required"],
  ["rename", "method", "fetchItem7", "search"],
  ["remove", "method", "fetchItem7"],
];

/** A committed project in which each method has its section, checks, handlers and test. */
export function createWithMethods(cli, cwd, count) {
  const answers = ["--vendor", "com.example", "--name", "shelves", "--no-install"];
  execFileSync(process.execPath, [cli, "create", cwd, ...answers]);
  const schema = JSON.parse(readFileSync(join(cwd, SCHEMA), "utf8"));
  const objectWith = (properties) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
  });
  for (let index = 0; index < count; index++) {
    schema.$defs[`FetchItem${index}Request`] = objectWith({
      method: { const: `com.example/shelves/fetchItem${index}` },
      params: objectWith({ shelf: { type: "string" } }),
    });
    schema.$defs[`FetchItem${index}Result`] = objectWith({ total: { type: "integer" } });
  }
  writeFileSync(join(cwd, SCHEMA), `${JSON.stringify(schema, null, 2)}\n`);
  execFileSync(process.execPath, [cli, "generate"], { cwd });
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  execFileSync("git", ["add", "--all"], { cwd });
  execFileSync("git", [...identity, "commit", "--no-gpg-sign", "--message", "Create"], { cwd });
}

export default function* editCases({ cli, scratch }) {
  const sizes = [20, 200].map((count) => {
    const cwd = join(scratch, `edit-${count}`);
    createWithMethods(cli, cwd, count);
    return { name: `${count} methods`, cwd };
  });
  for (const command of COMMANDS) {
    const [small, large] = sizes.map(({ name, cwd }) => ({
      name,
      cwd,
      // This runs before the clock starts, so each run really writes, and to the same project.
      args() {
        execFileSync("git", ["reset", "--hard"], { cwd });
        execFileSync("git", ["clean", "--force", "-d"], { cwd });
        return [cli, ...command];
      },
    }));
    yield { name: `\`${command[0]} method\`, 200 methods`, ours: large, against: [small] };
  }
}
