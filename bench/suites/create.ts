import { join } from "node:path";

export default function* createCases({ cli, peers, scratch }) {
  let projects = 0;
  const newFolder = () => `project-${projects++}`;
  const answers = ["--vendor", "com.example", "--name", "rate-hints", "--no-install", "--no-git"];
  const createVite = join(peers, "node_modules/create-vite/index.js");
  yield {
    name: "`create --no-install --no-git`",
    ours: { cwd: scratch, args: () => [cli, "create", newFolder(), ...answers] },
    against: [
      {
        name: "create-vite",
        cwd: scratch,
        args: () => [createVite, newFolder(), "--template", "vanilla-ts", "--no-interactive"],
      },
    ],
  };
}
