import { it } from "vitest";
import { createUnpublished } from "../../support/created.js";
import { changeAtRandom } from "../../support/random-changes.js";

it.each([1, 2, 3, 4])(
  "a project stays green through the random changes of seed %i",
  async (seed) => {
    await changeAtRandom(await createUnpublished("--template=blank"), seed, 9);
  },
  240_000,
);
