import { describe, expect, it } from "vitest";
import { Edits } from "../../../src/base/edits.js";
import { changesFor } from "../../../src/emit/typescript/code/handlers.js";
import {
  SourceEdit,
  tryEdit,
  tryEdits,
  Unrecognised,
} from "../../../src/emit/typescript/code/source-edit.js";
import { tempFolder } from "../../support/run.js";

const CHANGES = {
  method: changesFor({ kind: "method", name: "reset", description: "Starts */ again." }),
  notification: changesFor({
    kind: "notification",
    example: {},
    name: "done",
    description: 'It\'s "done".',
  }),
  "client's notification": changesFor({
    kind: "notification",
    sender: "client",
    name: "idle",
    description: "",
  }),
};

/** The edited source, without the comments that were added for the author. */
function edit(kind, side, text) {
  const source = new SourceEdit(text);
  CHANGES[kind].find((change) => change.side === side).apply(source, "./generated/types.js");
  return source.result().replace(/\/\/ TODO.*\r?\n[ \t]*/, "");
}

const IMPORT = 'import { EXAMPLES } from "./generated/examples.js";\n';

const server = (members) => `defineServerExtension({\n  ${members}\n});`;

describe("adding a method", () => {
  it.each([
    [
      "after a comment",
      "methods: {\n    a: x, // why\n    // b: y,\n  },",
      "methods: {\n    a: x, // why\n    // b: y,\n    reset: (_params, _call) => EXAMPLES.methods.reset.result,\n  },",
    ],
    [
      "without trailing commas",
      "methods: {\n    a() {} // why\n  }",
      "methods: {\n    a() {}, // why\n    reset: (_params, _call) => EXAMPLES.methods.reset.result\n  }",
    ],
    [
      "to an empty table",
      "methods: {},",
      "methods: {\n    reset: (_params, _call) => EXAMPLES.methods.reset.result,\n  },",
    ],
    [
      "to a table on one line",
      '"methods": { a, ...b },',
      '"methods": { a, ...b,\n    reset: (_params, _call) => EXAMPLES.methods.reset.result\n  },',
    ],
  ])("%s", (_, before, after) => {
    expect(edit("method", "server", server(before))).toBe(IMPORT + server(after));
  });

  it("starts the table in its place, whatever came first", () => {
    const file = (table) => server(`settings, // why\n${table}\n  resultMeta: {},\n  hooks: {},`);
    expect(edit("method", "server", file(""))).toBe(
      IMPORT +
        file(
          "\n  methods: {\n    reset: (_params, _call) => EXAMPLES.methods.reset.result,\n  },\n",
        ),
    );
  });

  it("follows the table to its variable, and a renamed import", () => {
    const file = (added) =>
      `import { defineServerExtension as define } from "./x.js";\nconst methods = {\n  a,\n${added}} satisfies T;\ndefine({ methods });`;
    expect(edit("method", "server", file(""))).toBe(
      IMPORT + file("  reset: () => EXAMPLES.methods.reset.result,\n"),
    );
  });

  it("keeps to the file's tabs, quotes, line breaks and lack of semicolons", () => {
    const lines = (...texts) => texts.join("\r\n");
    const start = [
      "import { a } from './a.js'",
      "function make() {",
      "\tconst peer = defineClientExtension({})",
      "\treturn {",
      "\t\t...peer.extension,",
    ];
    expect(edit("method", "client", lines(...start, "\t}", "}"))).toBe(
      lines(
        ...start,
        "\t\t/** Starts *\\/ again. */",
        "\t\treset: peer.requester('reset'),",
        "\t}",
        "}",
      ),
    );
  });
});

describe("adding a notification", () => {
  it("gives the server an option for a client's", () => {
    const file = (name, member, table) =>
      `import { defineServerExtension${name} } from "./generated/server.js";\ninterface Config {\n  a?: 1;\n${member}}\n` +
      `const make = (config: Config) => defineServerExtension({\n  settings,\n${table}});`;
    expect(edit("client's notification", "server", file("", "", ""))).toBe(
      file(
        ", type Listener",
        '  onIdle?: Listener<"idle">;\n',
        "\n  notifications: {\n    idle: config.onIdle,\n  },\n",
      ),
    );
  });

  it("gives the client an option, whatever its options are called", () => {
    const file = (name, member, listener) =>
      `import { EXTENSION_ID${name} } from "./generated/types.js";\ntype Config = {\n  a?: 1;\n${member}};\n` +
      `const make = (config?: Config) => defineClientExtension({\n  notifications: {\n    low,\n${listener}  },\n});`;
    expect(edit("notification", "client", file("", "", ""))).toBe(
      file(
        ", type Notifications",
        '  /** It\'s "done". */\n  onDone?: (params: Notifications["done"]) => void;\n',
        "    done: config?.onDone,\n",
      ),
    );
  });
});

it.each([
  ["method", "server", "defineServerExtension({ methods: {", "syntax error on line 1"],
  ["method", "server", server("methods: {}").repeat(2), "exactly once"],
  ["method", "server", server("methods: makeMethods()"), "not an object literal"],
  ["method", "server", server('methods: { "reset"() {} }'), "already has `reset`"],
  [
    "method",
    "client",
    "function f(): Api { const l = defineClientExtension({}); return { ...l.extension }; }",
    "stated type",
  ],
  [
    "method",
    "server",
    "const EXAMPLES = 1; defineServerExtension({});",
    "of its own named EXAMPLES",
  ],
  [
    "notification",
    "client",
    "function f(o: Imported) { defineClientExtension({ notifications: {} }); }",
    "whose type is in this file",
  ],
])("refuses to add a %s to the %s in %j", (kind, side, text, reason) => {
  expect(() => edit(kind, side, text)).toThrow(Unrecognised);
  expect(() => edit(kind, side, text)).toThrow(reason);
});

describe("many changes to one file", () => {
  function applyAll(text, features, apply) {
    const edits = new Edits(tempFolder());
    edits.write("server.ts", text);
    const parsed = new Set();
    const changes = features
      .flatMap(([kind, name]) =>
        changesFor({
          kind,
          name,
          description: "",
          ...(kind === "setting"
            ? { sender: "server", isRequired: true, example: 1 }
            : { sender: "client" }),
        }),
      )
      .filter(({ side }) => side === "server")
      .map((change) => (source) => {
        parsed.add(source);
        change.apply(source, "./generated/types.js");
      });
    const problems = apply(edits, "server.ts", changes);
    return { problems, text: edits.read("server.ts"), parses: parsed.size };
  }
  const oneByOne = (edits, path, changes) => changes.map((each) => tryEdit(edits, path, each));

  it.each([
    "settings: {},",
    "methods: {},",
    "methods: {\n    own: x\n  }",
    "methods: {\n    own: x,\n\n    // later\n  },",
    "methods: {\n    own: x,\n\n    c: y,\n  },",
  ])("come out as they would one by one, in %j", (members) => {
    const text = `function create(options: {\n  a?: 1;\n}) {\nreturn ${server(members)}\n}`;
    const features = [
      ...["a", "b", "c", "d", "d"].map((name) => ["method", name]),
      ...["e", "f"].map((name) => ["error", name]),
      ...["g", "h", "i", "i"].map((name) => ["notification", name]),
      ...["k", "l", "m"].map((name) => ["setting", name]),
      ["method", "j"],
    ];
    const { parses: _, ...expected } = applyAll(text, features, oneByOne);
    expect(applyAll(text, features, tryEdits)).toMatchObject(expected);
  });

  it.each(["method", "setting"])("need no further parse for each %s", (kind) => {
    const parsesFor = (length) => {
      const methods = Array.from({ length }, (_, index) => [kind, `m${index}`]);
      return applyAll(server("settings: {},"), methods, tryEdits).parses;
    };
    expect(parsesFor(30)).toBe(parsesFor(3));
  });
});
