import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { SERVER_CHECKS } from "../../../src/verify/generic-checks.js";
import { createProject, readText } from "../../support/created.js";
import { cli, tempFolder } from "../../support/run.js";
import { ID as PRICES, servePrices } from "../verify-places/prices.mjs";
import { ID, serveHttp } from "./rate-hints-server.mjs";
import { ID as DESK, FOCUS, serveDesk } from "./senders-peers.mjs";
import { answering, LEGACY, MODERN, parseReport, SCHEMA } from "./support.js";

const STATUS = `${ID}/status`;
const failure = (code) => ({ error: { code, message: "No" } });

let basicDefinitions = {};
beforeAll(async () => {
  basicDefinitions = JSON.parse(readText(await createProject(), SCHEMA)).$defs;
});

// Each of these gives a server that is correct or has one fault, and what it is tested against.
const basic =
  (fault, protocol = MODERN) =>
  async (isFaulty) => ({
    server: await serveHttp(isFaulty ? { fault } : {}),
    checks: { extension: ID, protocols: [protocol] },
    $defs: basicDefinitions,
  });

const intercepted =
  (intercept, $defs = {}) =>
  async (isFaulty) => ({
    server: await serveHttp({ intercept: intercept(isFaulty) }),
    checks: { extension: ID },
    $defs: { ...basicDefinitions, ...$defs },
  });

const prices = (fault) => async (isFaulty) => ({
  server: await servePrices(isFaulty ? fault : undefined),
  checks: { extension: PRICES, tools: { harmless: { name: "second" } } },
  ...JSON.parse(readFileSync(new URL("../verify-places/schema.json", import.meta.url), "utf8")),
});

const desk = (fault) => async (isFaulty) => ({
  server: await serveDesk(isFaulty ? fault : undefined),
  checks: { extension: DESK },
  $defs: {
    FocusNotification: {
      "x-mcp-sender": "client",
      properties: {
        method: { const: FOCUS },
        params: { properties: { uri: { type: "string" } }, required: ["uri"] },
      },
    },
  },
});

/** A server that takes an integer on `tools/call`, and refuses where `refuses(value, isFaulty)`. */
function withLevel(kind, refuses, options = {}) {
  const place = { on: ["tools/call"], in: "request", ...options };
  const Level = {
    type: "integer",
    [`x-mcp-${kind}`]: {
      ...place,
      ...(kind === "meta" ? { key: "a.b/level" } : { name: "level" }),
    },
  };
  const intercept = (isFaulty) =>
    answering(({ method, params }, settings) => {
      const value = kind === "meta" ? params._meta["a.b/level"] : params.level;
      return method === "tools/call" && settings && refuses(value, isFaulty) && failure(-32602);
    });
  return intercepted(intercept, { Level });
}

const isInvalid = (value) => value !== undefined && !Number.isInteger(value);
const demandsIt = (value, isFaulty) => isFaulty && value === undefined;
const takesAny = (value, isFaulty) => !isFaulty && isInvalid(value);
const refusesInvalid = (value, isFaulty) => isFaulty && isInvalid(value);

const STATUS_WITH_PARAMS = {
  StatusRequest: {
    properties: {
      method: { const: STATUS },
      params: { properties: { tool: { type: "string" } } },
    },
  },
};

const SERVERS = {
  "clean-wire": basic("omits jsonrpc"),
  "answers-requests": intercepted(
    (isFaulty) => (_, response, message) =>
      isFaulty && message.method === STATUS && response.writeHead(500).end(),
  ),
  "open-discovery": basic("refuses discover"),
  "valid-settings": basic("declares invalid settings"),
  "serves-methods": basic("lacks status"),
  "survives-declaration": intercepted((isFaulty) =>
    answering(
      ({ method }, settings) => isFaulty && settings && method === "tools/call" && failure(-32603),
    ),
  ),
  "refuses-invalid-params": intercepted(
    (isFaulty) =>
      (_request, _response, { params }) => {
        if (isFaulty) delete params.tool;
      },
    STATUS_WITH_PARAMS,
  ),
  "valid-results": basic("omits a status field"),
  "valid-notifications": basic("warns without the threshold"),
  "valid-meta": basic("gives _meta as text"),
  "valid-member": prices("spoils Cost Tool"),
  "sends-required": prices("omits Cost Tool"),
  "enforces-required": prices("takes-missing Tenant"),
  "valid-errors": basic("omits an error's message"),
  "accepts-notifications": desk("refuses"),
  advertises: basic("hides in discover"),
  "no-offer-without-session": basic("offers without sessions", LEGACY),
  "refuses-undeclared-requests": basic("answers undeclared requests"),
  "refuses-undeclared-first": async (isFaulty) => ({
    ...(await basic("validates before it refuses")(isFaulty)),
    $defs: { ...basicDefinitions, ...STATUS_WITH_PARAMS },
  }),
  "refuses-undeclared-tool-calls": (isFaulty) => basic("refuses undeclared tool calls")(!isFaulty),
  "names-missing-extension": basic("refuses without the name"),
  "serves-undeclared-clients": basic("refuses undeclared tool calls"),
  "silent-to-undeclared": basic("leaks _meta"),
  "invalid-settings-as-absent": basic("accepts invalid settings"),
  "unknown-revision-as-absent": basic("takes an unknown revision"),
  "ignores-unknown-settings": basic("drops unknown settings' declaration"),
  "ignores-unknown-fields": basic("rejects unknown params"),
  "no-carry-over": basic("carries a declaration over"),
  "adds-meta": basic("omits _meta"),
  "keeps-other-meta": basic("replaces _meta"),
  "notifies-before-result": basic("warns on another stream", LEGACY),
  "survives-invalid-notifications": desk("answers"),
  "accepts-missing-meta": withLevel("meta", demandsIt),
  "accepts-missing-member": withLevel("member", demandsIt),
  "refuses-invalid-meta": withLevel("meta", takesAny),
  "refuses-invalid-member": withLevel("member", takesAny),
  "ignores-invalid-meta": withLevel("meta", refusesInvalid, { ignoreInvalid: true }),
  "ignores-invalid-member": withLevel("member", refusesInvalid, { ignoreInvalid: true }),
  "serves-resource-metadata": async (isFaulty) => ({
    ...(await intercepted(() => ({ headers, url }, response) => {
      if (url === "/metadata") return response.end(isFaulty ? "{}" : '{"resource":"r"}');
      const challenge = `Bearer resource_metadata="http://${headers.host}/metadata"`;
      return (
        !headers.authorization && response.writeHead(401, { "www-authenticate": challenge }).end()
      );
    })(isFaulty)),
    flags: ["--header=Authorization: Bearer secret-token"],
  }),
};

/** The verdict of a row that names only this check. */
async function verdictOf(generic, { server, checks, $defs, flags = [] }) {
  const file = {
    formatVersion: 1,
    protocols: [MODERN],
    schema: "s.json",
    tools: { harmless: { name: "greet" } },
    // So that each call causes the notification.
    ...(checks.extension === ID && { clientSettings: { warnBelow: 1000 } }),
    ...checks,
    requirements: [{ id: "own", level: "must", text: "It MUST.", generic }],
  };
  const cwd = tempFolder({ "s.json": JSON.stringify({ $defs }), "c.yaml": JSON.stringify(file) });
  const args = ["verify", "--url", server.url, "--checks=c.yaml", "--format=json", ...flags];
  try {
    return parseReport(await cli(args, { cwd })).resultsOf("own")[0].verdict;
  } finally {
    server.close();
  }
}

describe.concurrent("each generic check for servers", () => {
  it.each(Object.keys(SERVER_CHECKS))("%s passes one server and fails another", async (check) => {
    expect(SERVERS, "a server that fails it").toHaveProperty(check);
    const verdictWith = async (isFaulty) => verdictOf(check, await SERVERS[check](isFaulty));
    expect([await verdictWith(false), await verdictWith(true)]).toEqual(["passed", "failed"]);
  });
});
