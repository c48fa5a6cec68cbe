import type { CallToolResult } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { REFRESH_TOOL } from "../src/addons/app-names.js";
import { VIEW_DATA_SCHEMA, type ViewData } from "../src/addons/view-data.js";
import { findProblem } from "../src/generated/app/view.js";
import { element, followHostStyle, setText } from "./page.js";

const app = new App({ name: "view", version: "0.1.0" }, { availableDisplayModes: ["inline"] });
const refresh = element<HTMLButtonElement>("refresh");

function show({ title, description = "", active, updatedAt }: ViewData): void {
  setText({
    title,
    description,
    state: active ? "active" : "not active",
    updated: new Date(updatedAt).toLocaleTimeString(),
  });
  element("data").hidden = false;
}

function showResult({ isError, content, structuredContent }: CallToolResult): void {
  const problem = isError
    ? (content.find((block) => block.type === "text")?.text ?? "") || "The tool failed."
    : findProblem("ViewData", VIEW_DATA_SCHEMA, structuredContent);
  showProblem(problem);
  if (!problem) show(structuredContent as ViewData);
}

function showProblem(problem = ""): void {
  setText({ problem });
  element("problem").hidden = !problem;
}

refresh.addEventListener("click", async () => {
  refresh.disabled = true;
  await app.callServerTool({ name: REFRESH_TOOL }).then(showResult, (error) => {
    showProblem(`Could not refresh: ${error.message}`);
  });
  refresh.disabled = false;
});

// Listeners come first: the host sends the result as soon as the view has connected.
app.addEventListener("toolresult", showResult);
app.addEventListener("toolcancelled", () => showProblem("The call was cancelled."));
app.addEventListener("hostcontextchanged", followHostStyle);
// To save work before the host removes the view, also set `app.onteardown`.
await app.connect();
followHostStyle(app.getHostContext());
refresh.disabled = !app.getHostCapabilities()?.serverTools;
