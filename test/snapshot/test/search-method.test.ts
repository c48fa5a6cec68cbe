import { describe, expect, test } from "vitest";
import { createClientExtension } from "../src/client.js";
import { connect, ROUTES } from "./support/connect.js";
import { clientSettings } from "./support/settings.js";

describe.each(ROUTES)("$revision over $transport", (route) => {
  test("the server answers search", async () => {
    const extension = createClientExtension({ settings: clientSettings });
    await connect(route, [extension]);
    const request = extension.search({ query: "example" });
    // A result that fits the schema is an answer, and so is one of the schema's errors.
    const answer = request.catch((error) => extension.errorOf(error) ?? Promise.reject(error));
    await expect(answer).resolves.toBeTypeOf("object");
  });
});
