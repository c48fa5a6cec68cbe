import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createClientExtension } from "../../src/client.js";
import { showView } from "../../src/generated/app/host.js";
import { connectClient } from "../../src/generated/harness/client.js";
import { element, setText } from "../../view/page.js";
import { uiSupport } from "../ui-support.js";

// A stand-in for a chat client. It calls the first tool that has a view, and shows that view.

const dark = element<HTMLInputElement>("dark");
const close = element<HTMLButtonElement>("close");

async function preview(): Promise<void> {
  const transport = new StreamableHTTPClientTransport(new URL("/mcp", location.href));
  const client = await connectClient(transport, [createClientExtension(), uiSupport]);
  const view = await showView(client, element<HTMLIFrameElement>("view"), applyTheme());
  const texts = view.result.content.filter((block) => block.type === "text");
  setText({ text: texts.map(({ text }) => text).join("\n") });

  dark.addEventListener("change", () => view.setHostContext(applyTheme()));
  close.addEventListener("click", () => {
    close.disabled = true;
    view.close().catch(showProblem);
  });
}

function applyTheme() {
  const theme = dark.checked ? "dark" : "light";
  document.documentElement.style.colorScheme = theme;
  return { theme } as const;
}

function showProblem({ message }: Error): void {
  setText({ problem: `${message}. The terminal may say more.` });
}

dark.checked = matchMedia("(prefers-color-scheme: dark)").matches;
applyTheme();
preview().catch(showProblem);
