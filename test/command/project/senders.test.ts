import { describe, expect, it } from "vitest";
import { readJson, readText } from "../../support/created.js";
import {
  CHECKS,
  changedSince,
  changesNothing,
  editFile,
  editJson,
  ID,
  passes,
  releasedProject,
  SCHEMA,
  SPEC,
  snapshot,
  TYPES,
} from "./support.js";

const URI = "--field=uri:string:required";

describe.each([
  {
    args: ["notification", "focus", "--side=client"],
    definition: "FocusNotification",
    sender: "client",
    arrow: `Client--)Server: notifications/${ID}/focus`,
    types: /ClientNotifications\b[^}]*focus:/,
    check: "client-declares-in-notifications",
  },
  {
    args: ["method", "pick", "--side=server"],
    definition: "PickRequest",
    sender: "server",
    arrow: `Server->>Client: ${ID}/pick`,
    types: /ServerRequests\b[^}]*pick:/,
    check: "client-answers-pick",
  },
])("add $args", ({ args, definition, sender, arrow, types, check }) => {
  async function added() {
    const root = await releasedProject();
    await passes(root, "add", ...args, URI);
    return root;
  }

  it("describes it in its direction, and breaks nothing", async () => {
    const root = await added();
    expect(readJson(root, SCHEMA).$defs[definition]["x-mcp-sender"]).toBe(sender);
    expect(readText(root, SPEC)).toContain(arrow);
    expect(readText(root, TYPES)).toMatch(types);
    expect(readText(root, CHECKS)).toContain(check);
    const { findings } = JSON.parse(await passes(root, "lint", "--format=json"));
    expect(findings.filter(({ rule }) => rule !== "placeholder")).toEqual([]);
    await passes(root, "check");
  });

  it("has its example validated", async () => {
    const root = await added();
    editFile(root, SPEC, '"uri": "example"', '"uri": 5');
    expect(await changesNothing(root, 1, "lint")).toContain("example-invalid");
  });

  it("cannot change its sender after a release", async () => {
    const root = await added();
    await passes(root, "release", "--date", "2026-04-01");
    editJson(root, SCHEMA, ({ $defs }) => delete $defs[definition]["x-mcp-sender"]);
    expect(await changesNothing(root, 1, "check")).toContain("sender-changed");
  });

  it("has a misspelt sender reported", async () => {
    const root = await added();
    editFile(root, SCHEMA, `"x-mcp-sender": "${sender}"`, '"x-mcp-sender": "host"');
    expect(await changesNothing(root, 1, "lint")).toContain("schema-declaration");
  });
});

it("does not ask the sender of a notification for the `_meta` that the SDK writes", async () => {
  const root = await releasedProject();
  await passes(root, "add", "notification", "focus", "--side=client", URI);
  editJson(root, SCHEMA, ({ $defs }) => {
    const _meta = { required: ["io.modelcontextprotocol/protocolVersion"] };
    $defs.FocusNotification.properties.params.properties._meta = _meta;
  });
  await passes(root, "generate");
  expect(readText(root, TYPES)).toContain('focus: Without<FocusNotification["params"], "_meta">');
  expect(readText(root, TYPES)).toContain("type Without<");
});

describe("a server's request", () => {
  const pick = ["add", "method", "pick", "--side=server"];

  it("gets no code, and the author learns what takes its place", async () => {
    const root = await releasedProject();
    const before = snapshot(root);
    expect(await passes(root, ...pick)).toContain("`input_required`");
    expect(changedSince(before, root).filter((path) => path.endsWith(".ts"))).toEqual([TYPES]);
    expect(readText(root, TYPES)).not.toMatch(/const METHODS[^;]*pick/);
  });

  it("cannot be shown in a revision that has none", async () => {
    const root = await releasedProject();
    await passes(root, ...pick);
    editFile(
      root,
      SPEC,
      "The request, in protocol version 2025-11-25",
      "In protocol version 2026-07-28",
    );
    expect(await changesNothing(root, 1, "lint")).toContain("is a server's request");
  });

  it("is refused if no claimed revision can carry it, or with --undeclared", async () => {
    const root = await releasedProject();
    expect(await changesNothing(root, 2, ...pick, "--undeclared")).toContain("a client sends");
    editFile(root, SPEC, /(?<=^- \*\*Protocol.*2026-07-28).*/im, "");
    expect(await changesNothing(root, 2, ...pick)).toContain("No protocol version");
  });
});
