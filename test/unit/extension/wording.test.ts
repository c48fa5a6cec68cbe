import { expect, it } from "vitest";
import { compareWording } from "../../../src/extension/prose/wording.js";

const pairs = {
  same: [
    [
      "Servers MUST reject requests that lack labels.",
      "A server SHALL reject a request that lacks a label",
    ],
    ["The **caches** are [emptied](#a).", "The _cache_ is emptied"],
    ["It matches their policies and statuses.", "It match its policy and status."],
    ["Send `server/discover` with a `label`.", "Send server/discover with a label."],
    ["A well-known URL, or 1,000 IDs", "Well known URLs (or 1000 id)"],
    ["It doesn't wait.", "It does not wait."],
  ],
  value: [
    ["It is in seconds.", "It is in milliseconds."],
    ["Wait 30s.", "Wait 30ms."],
    ["Fail with `-32602`.", "Fail with `32602`."],
    ["Keep 1.5 of them.", "Keep 15 of them."],
    ["Keep it thirty days.", "Keep it sixty days."],
    ["The argument always wins.", "The argument never wins."],
    ["The server waits.", "The server does not wait."],
    ["The default is `true`.", "The default is `false`."],
    ["`note` (optional): a remark", "`note` (required): a remark"],
    ["Sent with a token.", "Sent without a token."],
  ],
  other: [
    ["Return the state.", "Return the stats."],
    ["Return the states.", "Return the stats."],
    ["Send `label`.", "Send `labels`."],
    ["Send `label`.", "Send `Label`."],
    ["Send taskId.", "Send taskID."],
    ["Call tasks/get.", "Call tasks/gets."],
    ['It is "done".', 'It is "Done".'],
    ["Use `a-b`.", "Use `a b`."],
    ["Use `{}`.", "Use `[]`."],
    ["Use https.", "Use http."],
    ["If n < 3.", "If n > 3."],
    ["If n <= 3.", "If n < 3."],
    ["At most 1 MB.", "At most 1 Mb."],
    ["It MUST wait.", "It must wait."],
    ["Copy x to y.", "Copy y to x."],
    ["Wait 30 ms.", "Wait 30 milliseconds."],
    ["See section 4.", "See section 5."],
    ["Supported: ✅", "Supported: ❌"],
  ],
};

it.each(Object.entries(pairs).flatMap(([kind, list]) => list.map(([a, b]) => [a, b, kind])))(
  "%s | %s: %s",
  (a, b, kind) => {
    expect([compareWording(a, b), compareWording(b, a)]).toEqual([kind, kind]);
  },
);
