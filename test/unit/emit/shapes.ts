const string = { type: "string" };
const number = { type: "number" };
const ref = (path) => ({ $ref: `#/$defs/${path}` });
const object = (properties, required = []) => ({ type: "object", properties, required });
const shape = (name, schema, fits, unfit, $defs = {}) => ({ name, schema, fits, unfit, $defs });

const oddNames = [
  "a-b",
  "class",
  "string",
  "3d",
  "Methods",
  "JsonValue",
  "Record",
  "a b",
  "AB",
  "",
  "型",
];
const oddText = `*/ \`\${x}\` \\ "q' /* \u2028 line\r\n@ts-expect-error`;

/** Schemas, each with values that its type must admit and values that it must refuse. */
export const shapes = [
  shape("nullable", { ...string, nullable: true }, ["a", null], [1]),
  shape(
    "nested objects",
    object({ a: object({ b: number }, ["b"]) }),
    [{}, { a: { b: 1 } }],
    [{ a: {} }, { typo: 1 }],
  ),
  shape(
    "an object without type",
    { properties: { a: string }, required: ["a", "b"] },
    [{ a: "", b: [1] }],
    [{ a: "" }],
  ),
  shape("a free-form object", { type: "object" }, [{ a: [null] }], ["", []]),
  shape("an object without fields", object({}), [{}], [{ a: 1 }, 1]),
  shape(
    "enums",
    { enum: ["a", -1.5, true, null, [1], { k: "v" }, {}] },
    ["a", -1.5, true, null, [1], { k: "v" }, {}],
    ["b", false, [2], { k: "w" }],
  ),
  shape(
    "titled constants",
    { type: "string", oneOf: [{ const: "a" }, { const: "b" }] },
    ["b"],
    ["c"],
  ),
  shape("nullable values", { type: ["integer", "null"] }, [1, null], ["1"]),
  shape(
    "nullable objects",
    {
      type: ["object", "null"],
      properties: { a: string, b: number },
      anyOf: [{ required: ["a"] }, { required: ["b"] }],
    },
    [null, { a: "" }, { b: 1 }],
    [{}, { a: 1 }],
  ),
  shape(
    "tagged unions",
    {
      oneOf: [
        object({ kind: { const: "a" }, a: string }, ["kind", "a"]),
        object({ kind: { const: "b" } }, ["kind"]),
      ],
    },
    [{ kind: "a", a: "" }, { kind: "b" }],
    [{ kind: "a" }, { kind: "c" }],
  ),
  shape(
    "constraints in branches",
    { type: "string", anyOf: [{ format: "uri" }, { maxLength: 0 }] },
    [""],
    [1],
  ),
  shape(
    "allOf",
    { type: "object", allOf: [ref("Base"), object({ b: number }, ["b"]), object({})] },
    [{ a: "", b: 1 }],
    [{ b: 1 }, { a: "", b: 1, c: 1 }],
    { Base: object({ a: string }, ["a"]) },
  ),
  shape(
    "arrays of unions",
    { type: "array", items: { anyOf: [string, number] } },
    [[], ["", 1]],
    [[true], ""],
  ),
  shape(
    "closed tuples",
    {
      type: "array",
      prefixItems: [string, { type: ["number", "null"] }],
      minItems: 1,
      items: false,
    },
    [[""], ["", null]],
    [[], [1], ["", 1, 1]],
  ),
  shape(
    "tuples with a rest",
    { prefixItems: [string], items: number, minItems: 1 },
    [[""], ["", 1, 2]],
    [["", ""]],
  ),
  shape(
    "bounded tuples",
    { prefixItems: [number, number], minItems: 2, maxItems: 2 },
    [[1, 2]],
    [[1], [1, 2, 3]],
  ),
  shape(
    "draft-07 tuples",
    {
      $schema: "http://json-schema.org/draft-07/schema#",
      $id: "tuple",
      items: [string],
      additionalItems: false,
    },
    [[], [""]],
    [["", ""]],
  ),
  shape(
    "maps",
    { type: "object", additionalProperties: object({ n: number }) },
    [{ a: { n: 1 } }],
    [{ a: { n: "" } }],
  ),
  shape(
    "maps with fields",
    { ...object({ name: string }), additionalProperties: number },
    [{ name: "", a: 1 }, {}],
    [{ name: 1 }, { a: true }],
  ),
  shape(
    "pattern maps",
    { type: "object", patternProperties: { "^x-": string }, additionalProperties: false },
    [{ "x-a": "" }],
    [{ "x-a": 1 }],
  ),
  shape(
    "maps with listed keys",
    { type: "object", propertyNames: { enum: ["a", "b"] }, additionalProperties: number },
    [{ a: 1 }],
    [{ c: 1 }, { a: "" }],
  ),
  shape(
    "recursion",
    object({ children: { type: "array", items: ref("T") } }),
    [{ children: [{ children: [] }] }],
    [{ children: [1] }],
  ),
  shape(
    "recursive unions",
    {
      anyOf: [
        string,
        { type: "array", items: ref("T") },
        { type: "object", additionalProperties: ref("T") },
      ],
    },
    [[{ a: [""] }]],
    [[{ a: [1] }]],
  ),
  shape(
    "recursion through allOf",
    { allOf: [ref("Base"), object({ next: ref("T") })] },
    [{ a: "", next: { a: "" } }],
    [{ a: "", next: {} }],
    { Base: object({ a: string }, ["a"]) },
  ),
  shape(
    "boolean schemas",
    object({ any: true, none: false, empty: {} }),
    [{ any: { a: [1] }, empty: null }],
    [{ none: 1 }],
  ),
  shape(
    "a reference with siblings",
    { ...ref("Base"), properties: { b: number }, required: ["a"] },
    [{ a: "", b: 1 }],
    [{ b: 1 }, { a: 1 }],
    { Base: object({ a: string }) },
  ),
  shape("a reference narrowed by type", { ...ref("Id"), type: "string" }, [""], [1], {
    Id: { type: ["string", "number"] },
  }),
  shape(
    "references into properties",
    object({
      list: object({ value: number, next: ref("T/properties/list") }),
      copy: ref("T/properties/list/properties/value"),
    }),
    [{ list: { next: { value: 1 } }, copy: 1 }],
    [{ list: { next: { value: "" } } }, { copy: "" }],
  ),
  shape(
    "anchors and escapes",
    object({ a: { $ref: "#here" }, b: ref("a~1b%20c") }),
    [{ a: "", b: 1 }],
    [{ a: 1 }, { b: "" }],
    { A: { $anchor: "here", ...string }, "a/b c": number },
  ),
  shape(
    "references to other files",
    object({ a: { $ref: "https://example.com/core.json#/$defs/Tool" } }, ["a"]),
    [{ a: { name: "" } }],
    [{}],
  ),
  shape(
    "odd definition names",
    { anyOf: [...oddNames.map((name) => ref(encodeURIComponent(name))), { type: "array" }] },
    [...oddNames, [1]],
    ["other"],
    Object.fromEntries(oddNames.map((name) => [name, { const: name }])),
  ),
  shape(
    "odd property names and text",
    object(
      Object.fromEntries(
        [...oddNames, "new", oddText].map((name) => [
          name,
          { const: oddText, description: oddText, default: oddText },
        ]),
      ),
    ),
    [{ "a-b": oddText, new: oddText, [oddText]: oddText }],
    [{ "": "x" }],
  ),
];
