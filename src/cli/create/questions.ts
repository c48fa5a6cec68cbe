import { resolve } from "node:path";
import { identifierOf, LICENSES } from "../../commands/create/answers.js";
import { findLicense } from "../../commands/create/existing-files.js";
import { templateNamed } from "../../commands/create/templates.js";
import { OFFICIAL_PREFIX } from "../../mcp/identifier.js";
import { KINDS, type Kind } from "../../mcp/kinds.js";
import { datesOf, revisionOf, SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import { hasPackage, LANGUAGE_NAMES } from "../../project/manifest.js";
import { printable } from "../../report/printable.js";
import { ask } from "../ask.js";
import { confirm, select, selectSeveral, text } from "../question-kinds.js";
import type { Session } from "../session.js";
import { askAdditions } from "./ask-additions.js";
import type { AuthorsFile } from "./authors-file.js";
import {
  announceReading,
  type Choices,
  completeChoices,
  type Given,
  READERS,
  readLanguages,
  revisionsDated,
} from "./choices.js";
import { tryChoices } from "./try-choices.js";

const KIND_SUMMARIES: Record<Kind, string> = {
  modular: "A distinct feature, useful in any field",
  specialized: "Logic for one industry or domain",
  experimental: "Incubated by a working or interest group",
};

/** Asks for what the flags left open. With `takeDefaults`, only for what has no default. */
export async function askChoices(
  session: Session,
  flags: Given,
  {
    typedVendor,
    takeDefaults,
    from,
  }: { typedVendor?: string; takeDefaults: boolean; from?: AuthorsFile },
): Promise<Choices> {
  const given = { ...flags };
  given.vendor ??= await askReading(
    session,
    "vendor",
    "Vendor prefix (such as com.example)",
    typedVendor,
  );
  given.name ??= await askReading(session, "name", "Extension name (such as rate-hints)");
  if (given.vendor === OFFICIAL_PREFIX && !given.kind) {
    session.print("  This prefix is MCP's own, for experimental extensions of its working groups.");
    given.kind = "experimental";
  }
  if (!takeDefaults) given.description ??= await ask(text("What does it do, in a sentence?"));
  await askForWorkingGroup(given);
  if (takeDefaults) return completeChoices(session, given);
  if (from) await from.review(identifierOf(completeChoices(session, given)));
  else Object.assign(given, await askAdditions(session, completeChoices(session, given)));
  // An add-on is TypeScript.
  const hasAddon = given.addons?.length || templateNamed(given.template ?? "blank").addon;
  if (!hasAddon) given.languages ??= await askLanguages();
  const defaults = completeChoices(session, given);

  printSummary(session, defaults);
  if (await ask(confirm("Create it with these settings?", true))) return defaults;
  await askTheRest(session, given, defaults);
  return completeChoices(session, given);
}

async function askReading(
  session: Session,
  key: keyof typeof READERS,
  message: string,
  flag?: string,
) {
  const read = READERS[key];
  const validate = (typed: string) => {
    const reading = read(typed);
    return "value" in reading || "choices" in reading || printable(reading.problem);
  };
  const typed = flag ?? (await ask<string>({ type: "text", message, validate }));
  const reading = read(typed);
  if ("value" in reading) return announceReading(session, typed, reading.value);
  const choices = "choices" in reading ? reading.choices : [];
  const domainOf = (prefix: string) => `for the domain ${prefix.split(".").reverse().join(".")}`;
  return ask<string>(select("Which prefix do you mean?", choices, domainOf));
}

async function askLanguages(): Promise<Given["languages"]> {
  const describe = (word: string) =>
    word === "none"
      ? "Only the spec, the schema and their checks, for any other language"
      : "A client and a server on the official SDK, with tests";
  const question = select(
    "Language of the reference handlers",
    [...LANGUAGE_NAMES, "none"],
    describe,
  );
  return readLanguages([await ask<string>(question)]);
}

async function askTheRest(session: Session, given: Given, defaults: Choices): Promise<void> {
  const { cwd } = session;
  if (!given.from && !given.template && !given.additions?.length) {
    const example = await ask(confirm("Start from the worked example, a call budget?", false));
    if (example) given.template = "basic";
  }
  given.dir ??= await ask(text("Folder", defaults.dir));
  given.author ??= await ask(text("Author", defaults.author));
  given.kind ??= await ask(select("Kind", KINDS, (kind) => KIND_SUMMARIES[kind]));
  await askForWorkingGroup(given);
  given.mandatory ??= await ask(
    confirm("Refuse clients that lack the extension?", defaults.mandatory),
  );
  given.revisions ??= await askRevisions(session, defaults);
  given.license ??= findLicense(resolve(cwd, given.dir || defaults.dir))?.id;
  given.license ??= await ask(
    select("Licence", LICENSES, (id) => (id === "Apache-2.0" ? "Official extensions use it" : "")),
  );
  if (hasPackage(defaults)) given.install ??= await ask(confirm("Install dependencies?", true));
  given.git ??= await ask(confirm("Run git init?", true));
}

/** Asks again if what the extension adds cannot work in them. */
async function askRevisions(session: Session, defaults: Choices): Promise<Choices["revisions"]> {
  const describe = (date: string) =>
    revisionOf(date).hasHandshake ? "Peers negotiate once" : "Peers negotiate with each request";
  for (;;) {
    const question = selectSeveral(
      "Protocol versions (all, if you mark none)",
      datesOf(SUPPORTED_REVISIONS),
      describe,
    );
    const revisions = revisionsDated(await ask<string[]>(question));
    if (revisions.length === 0) return SUPPORTED_REVISIONS;
    if (await tryChoices(session, { ...defaults, revisions })) return revisions;
  }
}

async function askForWorkingGroup(given: Given): Promise<void> {
  if (given.kind !== "experimental" || given.workingGroup?.trim()) return;
  given.workingGroup = await ask({
    ...text("Working or interest group"),
    validate: (typed: string) =>
      typed.trim() !== "" || "MCP requires a group for an experimental extension.",
  });
}

function printSummary({ colors, print }: Session, choices: Choices): void {
  const { additions = [], addons = [], template } = choices;
  const added = [
    ...(template === "blank" ? [] : [`the ${template} template`]),
    ...additions.map(({ kind, name }) => `${kind} ${name}`),
    ...addons.map(({ name }) => name),
  ];
  const rows = {
    Identifier: identifierOf(choices),
    Folder: choices.dir,
    Description: choices.description ?? "none yet",
    Adds:
      added.join(", ") ||
      (choices.from ? `what ${choices.from} has` : "nothing yet; answer no for a worked example"),
    Language: choices.languages.join(", ") || "none",
    Author: choices.author ?? "none yet",
    Kind: `${choices.kind}, ${choices.mandatory ? "mandatory" : "optional"} for clients`,
    Protocol: datesOf(choices.revisions).join(", "),
    Licence: choices.license,
  };
  print();
  for (const [label, value] of Object.entries(rows)) {
    print(`  ${colors.dim(label.padEnd(12))} ${printable(value)}`);
  }
  print();
}
