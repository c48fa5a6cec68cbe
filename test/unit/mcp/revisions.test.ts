import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { datesOf, REVISIONS } from "../../../src/mcp/revisions/index.js";
import { listFiles } from "../../support/created.js";
import { repositoryRoot } from "../../support/run.js";

const FOLDER = "src/mcp/revisions";

it("has a file for each revision, each stated as a change to the one before", () => {
  const files = readdirSync(join(repositoryRoot, FOLDER)).filter((name) => /^\d/.test(name));
  expect(datesOf(REVISIONS).map((date) => `${date}.ts`)).toEqual(files.sort().reverse());
});

it("keeps the dates of revisions out of all other source, and out of the templates of documents", () => {
  const paths = ["src", "scripts", "templates/documents"]
    .flatMap((top) =>
      listFiles(join(repositoryRoot, top)).map((path) => `${top}/${path.replaceAll("\\", "/")}`),
    )
    // The runtime is copied into projects, and so can import nothing.
    .filter((path) => !path.startsWith(`${FOLDER}/`) && !path.startsWith("src/runtime/"))
    // This is text that a released version wrote, which no new revision changes.
    .filter((path) => path !== "src/emit/follow/former-sections.ts");
  expect(paths.length).toBeGreaterThan(100);
  const dated = paths.filter((path) => {
    const text = readFileSync(join(repositoryRoot, path), "utf8");
    return REVISIONS.some(({ date }) => text.includes(date));
  });
  expect(dated).toEqual([]);
});

it.each(REVISIONS.filter(({ previous }) => previous))(
  "$date refers only to what exists",
  (revision) => {
    const { methods, previous, withdrawnMethods, caching, subscriptionFilters, http } = revision;
    const named = [
      revision.capabilitiesMethod,
      ...(caching?.methods ?? []),
      ...Object.keys({ ...subscriptionFilters, ...http.routingHeaders?.nameParams }),
    ];
    expect(named.filter((method) => !methods.has(method))).toEqual([]);
    const existed = (method) =>
      previous.methods.has(method) || previous.withdrawnMethods.has(method);
    expect([...withdrawnMethods.keys()].filter((method) => !existed(method))).toEqual([]);
    expect(revision.hasHandshake).toBe(revision.envelope === undefined);
  },
);
