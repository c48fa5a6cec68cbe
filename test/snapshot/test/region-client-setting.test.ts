import { describe, expect, test } from "vitest";
import { createClientExtension } from "../src/client.js";
import { DECLARATIONS } from "../src/generated/examples.js";
import { declaring, negotiationAtServer, REVISIONS } from "../src/generated/harness/connect.js";

const { valid: settings, invalid } = DECLARATIONS.client.region;

describe.each(REVISIONS)("%s", (revision) => {
  test("the server receives region", async () => {
    const extension = createClientExtension({ settings });
    expect(await negotiationAtServer(revision, [extension])).toEqual({ state: "active", settings });
  });

  test.each(invalid)("the server does not take %j", async (declared) => {
    const negotiation = await negotiationAtServer(revision, [declaring(declared)]);
    expect(negotiation).toMatchObject({ state: "invalid" });
  });
});
