import { expect, it } from "vitest";
import { memberNameProblem } from "../../../src/extension/core-members.js";
import { declarationFaultsOf, readSchema } from "../../../src/extension/schema.js";

const read = (keywords) =>
  readSchema({ name: "schema.json", text: JSON.stringify({ $defs: { CostMember: keywords } }) });
const member = (declaration) => ({ "x-mcp-member": { name: "cost", ...declaration } });
const inRequest = { on: ["tools/call"], in: "request" };

it("reads a required member of core objects, with the methods that have them", () => {
  const schema = read(member({ on: ["Tool", "ContentBlock"], required: true }));
  expect(declarationFaultsOf(schema)).toEqual([]);
  expect(schema.attachments).toMatchObject([
    {
      kind: "member",
      name: "cost",
      sender: "server",
      isRequired: true,
      carrier: { key: "cost", methods: ["tools/list", "tools/call", "prompts/get"] },
    },
  ]);
});

it.each([
  [member({ on: ["Tool"], in: "result" }), "Leave out `in`"],
  [member({ on: ["Tool", "tools/call"] }), "a definition each"],
  [member({ on: ["tool"] }), "one of the objects Tool,"],
  [member({ on: ["tools/call"] }), "`in` must be"],
  [member({ on: ["notifications/message"], in: "notification" }), "takes no member"],
  [member({ ...inRequest, name: undefined }), "needs a `name`"],
  [member({ ...inRequest, required: "yes" }), "true or false"],
  [member({ ...inRequest, required: true, ignoreInvalid: true }), "exclude each other"],
  [{ ...member(inRequest), "x-mcp-meta": inRequest }, "only one of them"],
  [member({ ...inRequest, name: "arguments" }), "request has a member `arguments`"],
  [member({ ...inRequest, name: "task" }), "in revision 2025-11-25"],
  [member({ ...inRequest, name: "_meta" }), "allows in any message"],
  [member({ ...inRequest, name: "__proto__" }), "cannot be the name"],
  [member({ on: ["tools/call"], in: "result", name: "isError" }), "result has a member"],
  [member({ on: ["Tool"], name: "execution" }), "in revision 2025-11-25"],
  [member({ on: ["ContentBlock"], name: "mimeType" }), "`ContentBlock` has a member"],
  [member({ on: ["ResourceContents"], name: "blob" }), "`ResourceContents` has a member"],
  [member({ on: ["Tool"], name: "annotations" }), "`annotations.NAME`"],
  [member({ on: ["ToolAnnotations"], name: "cost" }), "`annotations.NAME`"],
  [member({ on: ["Tool"], name: "annotations." }), "cannot be the name"],
  [member({ on: ["Tool"], name: "annotations.title" }), "has a member `annotations.title`"],
  [member({ on: ["Tool", "Prompt"], name: "annotations.cost" }), "`Prompt` has no `annotations`"],
  [member({ ...inRequest, name: "annotations.cost" }), "request has no `annotations`"],
  [member({ on: ["Tool"], name: "inputSchema.cost" }), "has a member `inputSchema`"],
  [member({ ...inRequest, name: "_meta.cost" }), "allows in any message"],
])("refuses %j", (keywords, problem) => {
  const faults = declarationFaultsOf(read(keywords));
  expect(faults.map(({ message }) => message.text)).toEqual([expect.stringContaining(problem)]);
});

it("takes an annotation on each object that has annotations", () => {
  const on = ["Tool", "Resource", "ResourceTemplate", "ContentBlock"];
  expect(declarationFaultsOf(read(member({ on, name: "annotations.name" })))).toEqual([]);
});

it("takes a name that core has only at another place", () => {
  expect(declarationFaultsOf(read(member({ on: ["Tool"], name: "mimeType" })))).toEqual([]);
});

it("refuses a member's name that the spec's text could not show", () => {
  const carrier = { place: "result", part: "result", methods: ["tools/call"] };
  expect(memberNameProblem("a\nb", carrier)).toContain("has a control character");
  expect(memberNameProblem("a b", carrier)).toBeUndefined();
});
