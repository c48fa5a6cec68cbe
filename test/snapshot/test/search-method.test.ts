import { describe, expect, test } from "vitest";
import { createClientExtension } from "../src/client.js";
import { clientSettings, EXAMPLES } from "../src/generated/examples.js";
import { connect, ROUTES } from "../src/generated/harness/connect.js";

const { params } = EXAMPLES.methods.search;

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("the server answers search", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension]);
    const request = extension.search(params);
    // A result that fits the schema is an answer, and so is one of the schema's errors.
    const answer = request.catch((error) => extension.errorOf(error) ?? Promise.reject(error));
    await expect(answer).resolves.toBeTypeOf("object");
  });
});
