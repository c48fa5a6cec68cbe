import { type CallToolResult, fromJsonSchema } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { validateWith } from "../src/generated/extension.js";
import type { ViewData } from "../src/generated/types.js";
import { element, followHostStyle, setText } from "./page.js";

const findProblem = validateWith(fromJsonSchema);
const app = new App({ name: "budget-view", version: "0.1.0" });
const refresh = element<HTMLButtonElement>("refresh");

function show({ title, description = "", remaining, limit, resetsInMs, counted }: ViewData): void {
  const refill = `Refills at ${new Date(Date.now() + resetsInMs).toLocaleTimeString()}.`;
  setText({
    title,
    description,
    remaining: remaining.toLocaleString(),
    limit: limit.toLocaleString(),
    note: `${refill} ${counted ? "A refresh uses one call." : "This client's calls are not counted."}`,
  });
  Object.assign(element("bar"), { max: limit, value: remaining });
  element("figures").hidden = false;
}

function showResult({ isError, content, structuredContent }: CallToolResult): void {
  const problem = isError
    ? (content.find((block) => block.type === "text")?.text ?? "") || "The tool failed."
    : findProblem("ViewData", structuredContent);
  showProblem(problem);
  if (!problem) show(structuredContent as ViewData);
}

function showProblem(problem = ""): void {
  setText({ problem });
  element("problem").hidden = !problem;
}

refresh.addEventListener("click", async () => {
  refresh.disabled = true;
  await app.callServerTool({ name: "refresh_budget" }).then(showResult, (error) => {
    showProblem(`Could not refresh: ${error.message}`);
  });
  refresh.disabled = false;
});

// Listeners come first: the host sends the result as soon as the view has connected.
app.addEventListener("toolresult", showResult);
app.addEventListener("toolcancelled", () => showProblem("The call was cancelled."));
app.addEventListener("hostcontextchanged", followHostStyle);
await app.connect();
followHostStyle(app.getHostContext());
refresh.disabled = !app.getHostCapabilities()?.serverTools;
