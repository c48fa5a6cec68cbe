import type { ExampleFeature } from "../../follow/worked-example.js";
import type { Snippet } from "./snippets.js";

/**
 * How the code of the `basic` template does without each of its features, by file. Where version
 * 0.2.0 wrote other code, both are listed. What reads a variable stands before its declaration.
 */

const SERVER = "src/server.ts";
const CLIENT = "src/client.ts";
const DEMO = "examples/demo.ts";
const TEST = "test/budget.test.ts";
const FORMER_SETTINGS = "test/support/settings.ts";

const READS_THRESHOLD = "const { warnBelow = 0 } = call.clientSettings;";
const FIXES_THRESHOLD = "const warnBelow = 10;";
const LISTENER = 'onLow?: (params: Notifications["low"]) => void;';
const LISTENS_BELOW = `/** Called when a tool call leaves fewer calls than \`settings.warnBelow\`. */\n${LISTENER}`;
const LISTENS_TO_FEW = `/** Called when a tool call leaves few calls. */\n${LISTENER}`;
const ASKS_STATUS = "/** Asks the server how many calls are left. */\nstatus:";
const GREETS = 'await client.callTool({ name: "greet" });';

const deleted = (...codes: string[]): Snippet[] => codes.map((code) => ({ code }));

const testOfWarnings = (): Snippet[] => [
  ...deleted(
    "expect(warnings).toEqual([]);",
    "expect(warnings).toMatchObject([{ remaining: limit - 2, warnBelow: limit - 1 }]);",
    "expect(warnings).toEqual([{ remaining: limit - 2, warnBelow: limit - 1 }]);",
    "onLow: (warning) => warnings.push(warning)",
    'const warnings: Notifications["low"][] = [];',
    "warnBelow: limit - 1",
  ),
  {
    code: '"tool calls spend the budget, and the client is warned below its threshold"',
    instead: '"tool calls spend the budget"',
  },
];

/** The budget keeps the value that the setting had by default. */
const fixed = (name: string, value: string): Snippet[] => [
  { code: `settings.${name}`, instead: value, beside: `${name}: ${value}` },
  { code: `${name}: ${value}` },
];

const SNIPPETS: Record<ExampleFeature, () => Record<string, Snippet[]>> = {
  warnBelow: () => ({
    [SERVER]: [{ code: READS_THRESHOLD, instead: FIXES_THRESHOLD }],
    [CLIENT]: [{ code: LISTENS_BELOW, instead: LISTENS_TO_FEW }],
    [DEMO]: deleted("warnBelow: 100"),
    [TEST]: testOfWarnings(),
    [FORMER_SETTINGS]: [
      { code: "warnBelow: 10" },
      { code: '[{ ...clientSettings, warnBelow: "soon" }]', instead: "[]" },
    ],
  }),
  limit: () => ({
    [SERVER]: fixed("limit", "100"),
    [TEST]: ["settings", "serverSettings"].map((settings) => ({
      code: `const { limit } = ${settings};`,
      instead: "const limit = 100;",
    })),
    [FORMER_SETTINGS]: [
      { code: "limit: 10" },
      { code: '[{ ...serverSettings, limit: "many" }]', instead: "[]" },
    ],
  }),
  windowMs: () => ({
    [SERVER]: fixed("windowMs", "60_000"),
    [TEST]: [
      {
        code: "// No window ends during a test.\nconst settings = { ...serverSettings, windowMs: 3_600_000 };",
        instead: "const settings = serverSettings;",
      },
    ],
    [FORMER_SETTINGS]: deleted("windowMs: 3_600_000"),
  }),
  status: () => ({
    [SERVER]: deleted("status: (_params, call) => budget.status(call.caller)"),
    "src/call-budget.ts": [
      {
        code: 'import type { StatusResult } from "./generated/types.js";',
        instead: "interface StatusResult {\n  remaining: number;\n  resetsInMs: number;\n}",
      },
    ],
    [CLIENT]: deleted(
      `${ASKS_STATUS} link.requester("status")`,
      `${ASKS_STATUS} () => link.request("status", {})`,
    ),
    [DEMO]: deleted(
      'console.log("  Status:", { remaining, resetsInMs });',
      "const { remaining, resetsInMs } = await extension.status(EXAMPLES.methods.status.params);",
      "const { remaining, resetsInMs } = await extension.status();",
    ),
    [TEST]: deleted(
      ...["params", ""].flatMap((params) => [
        `expect(await extension.status(${params})).toMatchObject({ remaining: limit });`,
        `expect(await extension.status(${params})).toMatchObject({ remaining: limit - 2 });`,
      ]),
      "const { params } = EXAMPLES.methods.status;",
    ),
  }),
  low: () => ({
    [SERVER]: deleted(
      'if (remaining < warnBelow) await call.notify("low", { remaining, warnBelow });',
      READS_THRESHOLD,
      FIXES_THRESHOLD,
    ),
    [CLIENT]: deleted("low: options.onLow", LISTENS_BELOW, LISTENS_TO_FEW),
    [DEMO]: deleted(
      `onLow: ({ remaining }) => console.log(\`  Warning: \${remaining} calls are left.\`)`,
    ),
    [TEST]: testOfWarnings(),
  }),
  toolResult: () => ({
    [SERVER]: [{ code: "return { remaining };", instead: "return undefined;" }],
    [DEMO]: [
      { code: 'console.log("  On the tool result:", extension.metaOf(result));' },
      { code: `const result = ${GREETS}`, instead: GREETS },
    ],
    [TEST]: [
      ...deleted(
        "expect(extension.metaOf(first)).toMatchObject({ remaining: limit - 1 });",
        "expect(extension.metaOf(first)).toEqual({ remaining: limit - 1 });",
      ),
      { code: `const first = ${GREETS}`, instead: GREETS },
    ],
  }),
};

export function snippetsOf(feature: ExampleFeature): Array<[path: string, Snippet[]]> {
  return Object.entries(SNIPPETS[feature]());
}
