import { InputError } from "../../base/errors.js";
import type { AddRequest } from "../../commands/add/addition.js";
import { type Answers, identifierOf } from "../../commands/create/answers.js";
import { planProject } from "../../commands/create/plan.js";
import { templateNamed } from "../../commands/create/templates.js";
import { CORE_REQUESTS, SERVER_MESSAGES } from "../../mcp/core-requests.js";
import { isNotificationMethod } from "../../mcp/names.js";
import { type Addon, isAddon } from "../../project/addons.js";
import { printable } from "../../report/printable.js";
import { ask } from "../ask.js";
import type { Session } from "../session.js";
import { today } from "../today.js";
import { confirm, select, selectSeveral, text } from "./question-kinds.js";

type Kind = AddRequest["kind"];

const SUMMARIES: Record<Kind | Addon, string> = {
  setting: "What a client or a server declares",
  method: "A request of its own",
  notification: "A message from the server during a request",
  meta: "Data in _meta of a core message",
  error: "An error code with data",
  tasks: "Add-on: long-running tools, on Tasks",
  app: "Add-on: a view, on MCP Apps",
  auth: "Add-on: bearer tokens over HTTP",
};

const NAMES: Record<Kind, [noun: string, example: string]> = {
  setting: ["setting", "max retries"],
  method: ["method", "search"],
  notification: ["notification", "changed"],
  meta: ["_meta entry", "trace"],
  error: ["error", "quota exceeded"],
};

const TYPES = ["string", "integer", "number", "boolean", "object", "string[]"];

/** Asks what the extension adds. Each answer is tried in memory, so `add` refuses it on the spot. */
export async function askAdditions(
  { colors, print }: Session,
  answers: Answers,
): Promise<{ additions: AddRequest[]; addons: Addon[] }> {
  const { addon: given } = templateNamed(answers.template);
  const offered = Object.keys(SUMMARIES).filter((name) => name !== given);
  const chosen = await ask<(Kind | Addon)[]>(
    selectSeveral("What does it add?", offered, (name) => SUMMARIES[name as Kind | Addon]),
  );
  const addons = chosen.filter(isAddon);
  const trial = { addons, packageManager: { name: "npm" }, toolSpec: "*", today: today() } as const;

  const additions: AddRequest[] = [];
  for (const kind of chosen.filter((name): name is Kind => !isAddon(name))) {
    for (;;) {
      const [noun, example] = NAMES[kind];
      const isFirst = additions.at(-1)?.kind !== kind;
      const question = text(
        isFirst ? `Name of the ${noun} (such as ${example})` : `Another ${noun}, or Enter to go on`,
      );
      const name = (await ask<string>(question)).trim();
      if (!name) break;
      const request = { kind, name, ...(await askDetails(kind, name, identifierOf(answers))) };
      try {
        await planProject(answers, { ...trial, additions: [...additions, request] });
        additions.push(request);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        print(colors.red(`  ${printable(error.message)}`));
      }
    }
  }
  return { additions, addons };
}

async function askDetails(
  kind: Kind,
  name: string,
  identifier: string,
): Promise<Partial<AddRequest>> {
  // Someone who types `tides/get` may well mean just that on the wire.
  if (
    (kind === "method" || kind === "notification") &&
    name.includes("/") &&
    !name.includes(identifier)
  ) {
    if (!(await ask(confirm(`  Is ${printable(name)} its whole name on the wire?`, true))))
      return {};
    return {
      wire: name,
      name: name.replace(/^notifications\//, "").replace(/^[^/]*\.[^/]*\//, ""),
    };
  }
  if (kind === "setting") {
    return {
      side: await ask(select("  Declared by", ["client", "server"])),
      type: await ask(select("  Type", TYPES)),
    };
  }
  if (kind === "error") return { code: await ask(text("  Code, outside -32768 to -32000")) };
  if (kind !== "meta") return {};
  const method = await ask<string>(
    select("  On", [...CORE_REQUESTS.keys(), ...SERVER_MESSAGES.keys()]),
  );
  if (isNotificationMethod(method)) return { on: [method] };
  if (SERVER_MESSAGES.has(method)) return { on: [method], in: "request" };
  return { on: [method], in: await ask(select("  In its", ["request", "result"])) };
}
