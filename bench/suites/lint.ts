import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export default function* lintCases({ cli, peers, scratch, corpus }) {
  const save = (name, text) => {
    writeFileSync(join(scratch, name), text);
    return name;
  };
  const contender = (name, ...args) => ({
    name,
    args: () => args,
    cwd: scratch,
    exitCodes: [0, 1],
  });
  const ours = (file, name = "lint") => contender(name, cli, "lint", file);
  const markdownlint = (file) =>
    contender(
      "markdownlint-cli2",
      join(peers, "node_modules/markdownlint-cli2/markdownlint-cli2-bin.mjs"),
      file,
    );

  const sample = readFileSync(
    new URL("../../test/unit/lint/cases/bookmarks.md", import.meta.url),
    "utf8",
  );
  const documents = [["sample.md", "the tests' sample spec 17 times", sample.repeat(17)]];
  if (corpus)
    documents.push(["apps.mdx", "apps.mdx", readFileSync(join(corpus, "specs/apps.mdx"), "utf8")]);

  for (const [name, title, text] of documents) {
    const once = save(name, text);
    const tenfold = save(`tenfold-${name}`, text.repeat(10));
    const size = `${Math.round(Buffer.byteLength(text) / 1000)} kB`;
    yield {
      name: `\`lint\`: ${title} (${size})`,
      ours: ours(once),
      against: [markdownlint(once)],
    };
    yield {
      name: "`lint`: ten times that",
      ours: ours(tenfold),
      against: [ours(once, "ours on the original")],
    };
  }
}
