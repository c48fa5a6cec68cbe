import fc from "fast-check";
import { expect, test } from "vitest";
import { diffSchemas } from "../../../src/compare/schemas.js";
import { loadSchema } from "../../../src/schema/load/load.js";
import { createValidator } from "../../../src/schema/validate.js";
import { verdictsOf } from "./support/cases.js";
import { oracleFor } from "./support/oracle.js";
import { anyEdit, anyRewrite, anySchema, anyValue } from "./support/random-schemas.js";

const numRuns = Number(process.env.PROPERTY_CASES ?? 200);
const seed = Number(process.env.PROPERTY_SEED ?? 1);
const options = { numRuns, seed, endOnFailure: true };
const timeout = 60_000 + numRuns * 100;

const samples = fc.sample(anyValue, { seed, numRuns: 2000 });
const someSamples = fc.nat(samples.length - 60).map((start) => samples.slice(start, start + 60));

/** A lower bound on what a peer sends: each key is in the `properties` that stand right there. */
function isPlainlyDeclared(schema, value) {
  if (typeof value !== "object" || value === null) return true;
  return Object.entries(value).every(([key, part]) => {
    if (Array.isArray(value)) {
      return isPlainlyDeclared(schema?.prefixItems?.[key] ?? schema?.items, part);
    }
    return (
      schema?.properties?.[key] !== undefined && isPlainlyDeclared(schema.properties[key], part)
    );
  });
}

async function differenceOracle(schemas, pointer) {
  const older = await oracleFor(schemas.old, pointer);
  const newer = await oracleFor(schemas.new, pointer);
  return (side, value) => older(value) === (side === "old") && newer(value) === (side === "new");
}

test("each witness holds, no sample refutes a proof, and no difference passes without a reason", {
  timeout,
}, async () => {
  let undecided = 0;
  const property = fc.asyncProperty(
    anySchema,
    anyEdit,
    someSamples,
    async (older, edit, values) => {
      const schemas = { old: older, new: edit(older) };
      const context = JSON.stringify(schemas);
      const onlyUnder = await differenceOracle(schemas, "");
      const { findings, definitions } = diffSchemas(schemas.old, schemas.new);

      for (const { witness, definition } of findings) {
        if (!witness) continue;
        const shows =
          definition === "#" ? onlyUnder : await differenceOracle(schemas, `/$defs/${definition}`);
        expect(shows(witness.validUnder, witness.value), context).toBe(true);
      }
      for (const { name, narrowed, widened, allowed } of definitions) {
        const hasError = findings.some(
          ({ severity, definition, reaches }) =>
            severity === "error" && (definition === name || reaches?.includes(name)),
        );
        const needsReason = !hasError && [narrowed, widened].some(({ result }) => result === "yes");
        expect(allowed?.length > 0, context).toBe(needsReason);
        if (allowed?.includes("new-property")) expect(narrowed.result, context).toBe("yes");
        if (allowed?.includes("object-opened")) expect(widened.result, context).toBe("yes");
        // These schemas have no message and no `nullable`.
        for (const reason of allowed ?? []) {
          expect(["new-property", "object-opened", "base-only"], context).toContain(reason);
        }
      }
      for (const [side, answer] of [
        ["old", definitions[0].narrowed],
        ["new", definitions[0].widened],
      ]) {
        const known = answer.result === "yes" ? [answer.witness] : [];
        const differing = [...known, ...values].filter((value) => onlyUnder(side, value));
        if (answer.result === "yes") expect(differing[0], context).toBe(answer.witness);
        if (answer.result === "no") expect(differing, context).toEqual([]);
        if (answer.result === "unknown") undecided++;
        if (differing.some((value) => isPlainlyDeclared(schemas[side], value))) {
          expect(
            findings.some(({ severity }) => severity === "error"),
            context,
          ).toBe(true);
        }
      }
    },
  );
  await fc.assert(property, options);
  expect(undecided / (2 * numRuns)).toBeLessThan(0.01);
});

test("a rewrite that keeps the meaning is proved equal and is only listed", { timeout }, () => {
  const property = fc.property(
    anySchema,
    anyRewrite,
    fc.boolean(),
    (schema, rewrite, backwards) => {
      const pair = backwards ? [rewrite(schema), schema] : [schema, rewrite(schema)];
      const { findings, definitions } = diffSchemas(...pair);
      const equal = { narrowed: { result: "no" }, widened: { result: "no" } };
      expect({ findings: verdictsOf({ findings }), definitions }, JSON.stringify(pair)).toEqual({
        findings: [],
        definitions: [
          { name: "#", ...equal },
          { name: "shared", ...equal },
        ].slice(0, definitions.length > 1 ? 2 : 1),
      });
    },
  );
  fc.assert(property, options);
});

test("validation agrees with an independent validator", { timeout }, async () => {
  const property = fc.asyncProperty(anySchema, someSamples, async (schema, values) => {
    const accepts = await oracleFor(schema);
    const validate = createValidator();
    const { root } = loadSchema({ name: "schema.json", text: JSON.stringify(schema) });
    const disputed = values.filter(
      (value) => accepts(value) !== (validate(root, value).length === 0),
    );
    expect(disputed, JSON.stringify(schema)).toEqual([]);
  });
  await fc.assert(property, options);
});
