import { describe, expect, it } from "vitest";
import { rowsOfWritten } from "../../../src/emit/documents/checks/known-rows.js";
import { DocumentTemplates } from "../../../src/emit/documents/document-templates.js";
import { addSection } from "../../../src/emit/documents/spec/add-section.js";
import { showFeature } from "../../../src/emit/feature-examples.js";
import { Extension } from "../../../src/extension/extension.js";
import { listFeatures } from "../../../src/extension/features.js";
import { tracedRequirements } from "../../../src/extension/requirements/pairing.js";

const identifier = "com.example/shelves";

function extensionOf(spec, $defs = {}) {
  const schema = { name: "schema.json", text: JSON.stringify({ $defs }) };
  return new Extension({ schema, spec: [{ name: "spec.md", text: spec }] }, { identifier });
}

/** Each requirement that the spec's reader finds, with the row of the record that wrote it. */
function tie(spec, written) {
  const extension = extensionOf(spec);
  const requirements = tracedRequirements(extension);
  const rows = rowsOfWritten(extension, requirements, written);
  return requirements.map((requirement) => ({ requirement, row: rows.get(requirement) }));
}

function expectAllTied(spec, written) {
  const pairs = tie(spec, written);
  expect(pairs).toHaveLength(written.length);
  expect(pairs.map(({ row }) => [row?.level, row?.text])).toEqual(
    pairs.map(({ requirement }) => [requirement.level, requirement.text]),
  );
}

describe("a project's templates", () => {
  const context = {
    identifier,
    name: "shelves",
    title: "Shelves",
    kind: "modular",
    revision: "2",
    clientSettings: {},
    exampleSettings: { client: {}, server: {} },
    settingsNames: { client: "ClientSettings", server: "ServerSettings" },
  };
  const SPEC = ["specification/draft/[name].md"];
  const ADDON = ["_prose/chapter.md"];
  const VARIANTS = [
    [["base"], SPEC, {}],
    [["base"], SPEC, { mandatory: true, canRefuse: true, hasClosedSettings: true }],
    [["base", "basic"], SPEC, { canRefuse: true }],
    [["tasks"], ADDON, {}],
    [["app"], ADDON, {}],
    [["auth"], ADDON, {}],
  ];

  function render(folders, files, answers) {
    const templates = new DocumentTemplates(folders, { ...context, ...answers });
    return { templates, spec: files.map((file) => templates.render(file)).join("\n") };
  }

  it.each(VARIANTS)("state only what their records say: %j %j %j", (...variant) => {
    const { templates, spec } = render(...variant);
    expectAllTied(spec, templates.written);
  });

  it("have no record that they never state, but those for bump and for older specs", () => {
    const all = VARIANTS.map((variant) => render(...variant).templates);
    const stated = new Set(all.flatMap(({ written }) => written.map(({ row }) => row.text)));
    const unstated = all.flatMap((each) => each.listRows()).filter(({ text }) => !stated.has(text));
    expect(new Set(unstated.map(({ id }) => id))).toEqual(
      new Set(["declare-revision", "core-error-codes", "refuse-undeclared-requests"]),
    );
  });
});

describe("a feature's section", () => {
  const message = (method, more) => ({ properties: { method: { const: method } }, ...more });
  const meta = (on, part, more) => ({
    "x-mcp-meta": { on: [on], in: part, ...more },
    type: "string",
  });
  const settings = {
    properties: { a: { type: "string" }, b: { type: "string" } },
    required: ["a"],
  };
  const $defs = {
    ClientSettings: settings,
    ServerSettings: settings,
    FindRequest: message("shelves/find"),
    FindResult: {},
    PeekRequest: message("shelves/peek", { "x-mcp-undeclared": true }),
    PeekResult: {},
    MovedNotification: message("notifications/shelves/moved"),
    StrictMeta: meta("tools/call", "request"),
    LaxMeta: meta("prompts/get", "request", { ignoreInvalid: true }),
    CostMeta: meta("tools/call", "result"),
    OriginMeta: meta("notifications/progress", "notification"),
    TenantMeta: meta("prompts/get", "request", { key: "com.example/tenant", required: true }),
    UiMeta: meta("Tool"),
    PriceMember: { "x-mcp-member": { name: "price", on: ["Tool"], required: true } },
    BudgetMember: { "x-mcp-member": { name: "budget", on: ["tools/call"], in: "request" } },
    GoneError: { "x-mcp-error": { code: 410, message: "Gone" } },
  };

  function addAll(start, arrange = (features) => features) {
    const extension = extensionOf(start, $defs);
    let spec = start;
    const written = arrange(listFeatures(extension.schema)).flatMap((feature) => {
      const added = addSection(spec, extension, showFeature(extension, feature));
      spec = added.text;
      return added.written;
    });
    return { spec, written };
  }

  it.each(["\n", "\r\n"])("states only what its records say, with the line break %j", (end) => {
    const { spec, written } = addAll(
      "# Shelves\n\n## Fallback\n\n## Messages\n".replaceAll("\n", end),
    );
    expect(written).toHaveLength(46);
    expectAllTied(spec, written);
  });

  it("asks for a required value, and never for accepting its absence", () => {
    const { spec, written } = addAll("# Shelves\n");
    const idsOf = (name) => written.map(({ row }) => row.id).filter((id) => id.includes(name));
    expect(idsOf("tenant")).toEqual([
      "client-sends-tenant-meta",
      "refuse-without-tenant-meta",
      "client-sends-valid-tenant-meta",
    ]);
    expect(idsOf("price")).toEqual([
      "server-sends-price-member",
      "client-ignores-invalid-price-member",
      "server-withholds-price-member",
      "server-sends-valid-price-member",
    ]);
    // The examples of `LaxMeta` and `UiMeta` have to show them too.
    expect(spec.match(/"com.example\/tenant":/g)).toHaveLength(2);
    expect(spec.match(/"price":/g)).toHaveLength(2);
  });

  it("gives a sentence that two features share the row of its own feature", () => {
    const { spec, written } = addAll("# Shelves\n", (features) => features.toReversed());
    const shared = tie(spec, written).filter(({ requirement }) =>
      requirement.text.includes("-32601"),
    );
    expect(shared.map(({ requirement, row }) => [requirement.section, row.id])).toEqual([
      ["shelves/peek", "survive-missing-peek"],
      ["shelves/find", "survive-missing-find"],
    ]);
  });
});
