import { describe, expect, test } from "vitest";
import { bindClient } from "../../src/runtime/core/client-extension.js";
import { serveExtension } from "../../src/runtime/core/server-extension.js";
import { REVISIONS } from "../snapshot/src/generated/harness/client.js";
import { connectTo, sendUnchecked, startHttp } from "./support/connect.js";
import { EXTENSION, EXTENSION_ID, METHODS, serverSettings } from "./support/extension.js";
import { createServerFactory } from "./support/server.js";
import { declaring } from "./support/servers.js";

function withRevision(revision) {
  const { $defs } = EXTENSION.schema;
  const extend = (own) => ({ allOf: [own, { properties: { revision }, required: ["revision"] }] });
  const settings = {
    ClientSettings: extend($defs.ClientSettings),
    ServerSettings: extend($defs.ServerSettings),
  };
  return { ...EXTENSION, schema: { $defs: { ...$defs, ...settings } } };
}

const at = (revision) => (revision === "1" ? EXTENSION : withRevision({ const: revision }));

function serve(model, more = {}) {
  return serveExtension(model, {
    settings: serverSettings,
    methods: { status: () => ({ remaining: 1, resetsInMs: 1 }) },
    onToolResult: () => ({ remaining: 1 }),
    ...more,
  });
}

describe.each(REVISIONS)("%s", (protocol) => {
  async function meet(server, extension) {
    const url = await startHttp(createServerFactory([server]));
    const client = await connectTo(url, [extension], protocol);
    return {
      declared: client.getServerCapabilities().extensions[EXTENSION_ID],
      meta: (await client.callTool({ name: "greet" }))._meta?.[EXTENSION_ID],
      code: await sendUnchecked(client, METHODS.status.method).then(
        () => undefined,
        ({ code }) => code,
      ),
    };
  }

  test.each([
    ["1", serverSettings],
    ["2", { ...serverSettings, revision: "2" }],
  ])("peers of revision %s use the extension", async (revision, declared) => {
    const { extension } = bindClient(at(revision), {});
    const server = serve(at(revision), { settingsFor: () => serverSettings });
    expect(await meet(server, extension)).toEqual({ declared, meta: { remaining: 1 } });
    expect(extension.negotiation()).toEqual({ state: "active", settings: serverSettings });
  });

  test.each([
    ["1", "2"],
    ["2", "1"],
    ["2", "3"],
  ])("a client of revision %s and a server of %s both leave it off", async (own, revision) => {
    const link = bindClient(at(own), {});
    const seen = await meet(serve(at(revision)), link.extension);
    expect(seen).toMatchObject({ meta: undefined, code: -32021 });
    expect(link.extension.negotiation()).toEqual({ state: "absent", revision });
    await expect(link.request("status", {})).rejects.toThrow("another revision");
  });

  test.each([
    ["1", undefined],
    [1, -32021],
    [null, -32021],
  ])("the first revision, declared as %j", async (revision, code) => {
    expect((await meet(serve(EXTENSION), declaring({ revision }))).code).toBe(code);
  });

  test("a `revision` that the schema leaves open is the author's own setting", async () => {
    const model = withRevision({ type: "string" });
    const { extension } = bindClient(model, { settings: { revision: "a" } });
    const settings = { ...serverSettings, revision: "b" };
    expect((await meet(serve(model, { settings }), extension)).code).toBeUndefined();
    expect(extension.negotiation()).toEqual({ state: "active", settings });
  });
});
