import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const REAL_PAIRS = [
  ["core-2025-06-18", "core-2025-11-25"],
  ["core-2025-11-25", "core-2026-07-28"],
  ["tasks-1", "tasks-2"],
  ["tasks-2", "tasks-3"],
];

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const count = (edited) => (edited ? { type: "integer", minimum: 0 } : { type: "integer" });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

// Each gives the old schema and, with `edited`, a new one that has a single breaking edit.
const tiny = (edited) => object({ name: { type: "string" }, limit: count(edited) });
const wide = (size) => (edited) =>
  object(Object.fromEntries(times(size, (n) => [`field${n}`, count(edited && n === size - 1)])));
const union = (size) => (edited) => ({
  oneOf: times(size, (n) =>
    object(
      { kind: { const: `kind${n}` }, size: count(edited && n === size - 1) },
      { required: ["kind"] },
    ),
  ),
});
const diamond = (depth) => (edited) => {
  const to = (level) => ({ $ref: `#/$defs/Level${level}` });
  const levels = times(depth, (n) => [`Level${n}`, object({ left: to(n + 1), right: to(n + 1) })]);
  return { ...to(0), $defs: { ...Object.fromEntries(levels), [`Level${depth}`]: count(edited) } };
};

/** The peers compare roots only, so everyone gets one object with each shared definition as a field. */
function wrapped(schemas) {
  const keywordOf = (schema) => (schema.$defs ? "$defs" : "definitions");
  const [before, after] = schemas.map((schema) => schema[keywordOf(schema)]);
  const shared = Object.keys(before).filter((name) => name in after);
  return schemas.map((schema) => {
    // jsoncompat refuses `$id`, draft-07's `$schema`, and a `$schema` below the root.
    const text = JSON.stringify(schema[keywordOf(schema)], (key, value) =>
      key === "$schema" && typeof value === "string" ? undefined : value,
    );
    return {
      ...object(Object.fromEntries(shared.map((name) => [name, { $ref: `#/$defs/${name}` }]))),
      $defs: JSON.parse(text.replaceAll("#/definitions/", "#/$defs/")),
    };
  });
}

export default function* diffCases({ cli, peers, scratch, corpus }) {
  let files = 0;
  const save = (schemas) =>
    schemas.map((schema) => {
      const path = join(scratch, `schema-${files++}.json`);
      writeFileSync(path, JSON.stringify(schema, null, 2));
      return path;
    });
  const ours = (name, paths) => ({ name, args: () => [cli, "diff", ...paths], exitCodes: [1] });
  const pairOf = (make) => save([make(false), make(true)]);
  const againstPeers = (name, paths) => ({
    name: `\`diff\`: ${name}`,
    ours: ours("ours", paths),
    against: ["jsoncompat", "api-smart-diff"].map((peer) => ({
      name: peer,
      args: () => [join(peers, `${peer}-diff.mjs`), ...paths],
    })),
  });
  const againstSelf = (name, make, baseName, makeBase) => ({
    name: `\`diff\`: ${name}`,
    ours: ours("ours", pairOf(make)),
    against: [ours(baseName, pairOf(makeBase))],
  });

  yield againstPeers("tiny pair", pairOf(tiny));
  for (const names of corpus ? REAL_PAIRS : []) {
    const read = (name) =>
      JSON.parse(readFileSync(join(corpus, "schemas", `${name}.json`), "utf8"));
    yield againstPeers(names.join(" to "), save(wrapped(names.map(read))));
  }
  yield againstPeers("10,000 properties", pairOf(wide(10_000)));
  yield againstPeers("`oneOf` of 1,000 tagged variants", pairOf(union(1000)));
  yield againstPeers("`$ref` diamond 30 deep", pairOf(diamond(30)));
  yield againstSelf("`$ref` diamond 30 deep", diamond(30), "ours on the tiny pair", tiny);
  yield againstSelf("100,000 properties", wide(100_000), "ours on 10,000", wide(10_000));
  yield againstSelf(
    "`oneOf` of 10,000 tagged variants",
    union(10_000),
    "ours on 1,000",
    union(1000),
  );
}
