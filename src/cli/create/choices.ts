import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import type { KnownAddon } from "../../addons/index.js";
import { InputError } from "../../base/errors.js";
import type { AnyRequest } from "../../commands/add/addition.js";
import {
  type AnswerReading,
  type Answers,
  DEFAULT_ANSWERS,
} from "../../commands/create/answers.js";
import { findLicense } from "../../commands/create/existing-files.js";
import { readName } from "../../commands/create/name.js";
import { templateNamed } from "../../commands/create/templates.js";
import { readVendor } from "../../commands/create/vendor.js";
import { OFFICIAL_PREFIX } from "../../mcp/identifier.js";
import { SUPPORTED_REVISIONS } from "../../mcp/revisions/index.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { DEFAULT_LANGUAGES, isLanguageName, type LanguageName } from "../../project/manifest.js";
import { printable } from "../../report/printable.js";
import type { Session } from "../session.js";

/** Everything that a question can settle. */
export interface Choices extends Answers {
  dir: string;
  install: boolean;
  git: boolean;
  /** The spec's header records them, so they are no part of the `Answers`. */
  revisions: readonly Revision[];
  languages: readonly LanguageName[];
  additions?: AnyRequest[];
  addons?: KnownAddon[];
  /** The path of the author's schema or spec. */
  from?: string;
}

export type Given = Partial<Choices>;

export const READERS = {
  // `completeChoices` decides, by the kind, whether the project may have MCP's own prefix.
  vendor: (typed: string): AnswerReading =>
    typed.trim().toLowerCase().replace(/\/$/, "") === OFFICIAL_PREFIX
      ? { value: OFFICIAL_PREFIX }
      : readVendor(typed),
  name: readName,
};

/** The newest first, in whatever order they were chosen. */
export function revisionsDated(dates: readonly string[]): Revision[] {
  return SUPPORTED_REVISIONS.filter(({ date }) => dates.includes(date));
}

/** Undefined if no word is given. `none` gives an empty list. */
export function readLanguages(words: readonly string[] = []): LanguageName[] | undefined {
  const languages = [...new Set(words.filter(isLanguageName))];
  if (words.includes("none") && languages.length > 0) {
    throw new InputError(`--language none cannot go with --language ${languages[0]}.`);
  }
  return words.length > 0 ? languages : undefined;
}

/** Reads the prefix and name as typed. An ambiguous one stays open if it can be asked about. */
export function readFlags(session: Session, flags: Given, canAsk: boolean): Given {
  const given = { ...flags };
  for (const key of ["vendor", "name"] as const) {
    const typed = flags[key];
    if (typed === undefined) continue;
    const reading: AnswerReading = READERS[key](typed);
    if ("value" in reading) given[key] = announceReading(session, typed, reading.value);
    else if (canAsk && "choices" in reading) given[key] = undefined;
    else throw new InputError(`--${key}: ${reading.problem}`);
  }
  return given;
}

export function announceReading({ colors, print }: Session, typed: string, value: string): string {
  if (typed !== value) print(colors.dim(`  Reading "${printable(typed)}" as ${value}.`));
  return value;
}

/** Fills in the defaults, and refuses what is missing or does not go together. */
export function completeChoices(session: Session, given: Given): Choices {
  const { vendor, name } = given;
  if (!vendor || !name) {
    const missing = [!vendor && "--vendor com.example", !name && "--name rate-hints"];
    throw new InputError(
      `There is no terminal to ask in. Add ${missing.filter(Boolean).join(" ")} with your own answer.`,
    );
  }
  const template = given.template ?? DEFAULT_ANSWERS.template;
  const { example, addon } = templateNamed(template);
  const mandatory = addon?.mandatory ?? DEFAULT_ANSWERS.mandatory;
  if (vendor === OFFICIAL_PREFIX && given.kind !== "experimental") {
    throw new InputError(
      `${OFFICIAL_PREFIX} is reserved for MCP's own extensions. For one that a working group incubates, add --kind experimental --working-group NAME. Otherwise use a domain of your own, such as com.example.`,
    );
  }
  const workingGroup = given.workingGroup?.trim() || undefined;
  if (given.kind === "experimental" && !workingGroup) {
    throw new InputError(
      "MCP requires a working or interest group for an experimental extension. Name it with --working-group.",
    );
  }
  const dir = given.dir || name;
  return {
    vendor,
    name,
    description: given.description?.trim() || example?.description,
    author: (given.author ?? gitUserName(session)).trim() || undefined,
    template,
    kind: given.kind ?? DEFAULT_ANSWERS.kind,
    workingGroup,
    mandatory: given.mandatory ?? mandatory,
    license: given.license ?? findLicense(resolve(session.cwd, dir))?.id ?? DEFAULT_ANSWERS.license,
    specExtension: given.specExtension,
    dir,
    install: given.install ?? true,
    git: given.git ?? true,
    revisions: given.revisions ?? SUPPORTED_REVISIONS,
    languages: given.languages ?? DEFAULT_LANGUAGES,
    additions: given.additions,
    addons: given.addons,
    from: given.from,
  };
}

function gitUserName({ cwd, env }: Session): string {
  try {
    return execFileSync("git", ["config", "user.name"], {
      cwd,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });
  } catch {
    // Without git or a name in it, the SEP asks for the author.
    return "";
  }
}
