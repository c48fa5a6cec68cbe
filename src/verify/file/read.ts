import * as v from "valibot";
import { InputError } from "../../base/errors.js";
import type { Position } from "../../base/positions.js";
import type { Source } from "../../base/source.js";
import { PEERS, type Peer } from "../../mcp/peers.js";
import { type GenericCheck, sideOfCheck } from "../generic-checks.js";
import { CaptureScope } from "../steps/scope.js";
import { type PlacedStep, placeSteps, validateSteps } from "../steps/validate.js";
import { validateClientSteps } from "../steps/validate-client.js";
import {
  CHECKS_FORMAT,
  type ChecksData,
  checksFileSchema,
  OTHER_CALLER,
  type RowData,
  type StepAction,
} from "./format.js";
import { parseAs, readYaml, type YamlFile, type YamlPath } from "./yaml.js";

/** One requirement, and how it is tested. A row without checks or `excluded` is untraced. */
export interface CheckRow extends Omit<RowData, "generic"> {
  generic: GenericCheck[];
  /** The steps of the setups that it names. */
  setupSteps: StepAction[];
  hasChecks: boolean;
  /** The reports that list it. */
  sides: Peer[];
  /** Its place in the checks file. */
  position: Position;
}

export interface ChecksFile extends Omit<ChecksData, "requirements"> {
  source: Source;
  yaml: YamlFile;
  rows: CheckRow[];
}

const newerFormat = v.object({ formatVersion: v.pipe(v.number(), v.gtValue(CHECKS_FORMAT)) });

/** Throws an error with a line and column at the first thing that is wrong. */
export function readChecksFile(source: Source): ChecksFile {
  const yaml = readYaml(source);
  if (v.is(newerFormat, yaml.value)) {
    throw new InputError(`${source.name} was written by a newer create-mcp-extension. Upgrade it.`);
  }
  const { requirements, ...header } = parseAs(checksFileSchema, yaml);
  new CaptureScope(yaml).readValue(header.meta, ["meta"]);
  const callers = [OTHER_CALLER, ...Object.keys(header.callers ?? {})];
  const ids = new Set<string>();
  const rows = requirements.map((data, index): CheckRow => {
    const path = ["requirements", index];
    const refuse = (member: string, message: string) => yaml.errorAt([...path, member], message);
    const generic = [data.generic ?? []].flat();
    if (ids.has(data.id)) throw refuse("id", `The id \`${data.id}\` appears twice.`);
    ids.add(data.id);
    const tested = testedBy(data, generic);
    const hasChecks = tested.size > 0;
    if (data.excluded && hasChecks) {
      throw refuse("excluded", "A row has checks or is excluded, not both.");
    }
    if (data.about && !data.generic) throw refuse("about", "`about` goes with `generic`.");
    if (data.setup && !data.steps) throw refuse("setup", "`setup` goes with `steps`.");
    const sides = sidesOf(data, new Set(tested.values()));
    for (const [check, peer] of tested) {
      if (!sides.includes(peer)) throw refuse("side", `\`${check}\` tests a ${peer}.`);
    }
    const isHttpOnly = data.transports?.join() === "http";
    const setup = readSetup(data, header.setups, [...path, "setup"], yaml);
    if (data.steps) {
      validateSteps(data.steps, [...path, "steps"], { yaml, isHttpOnly, callers, setup });
    }
    if (data.clientSteps) {
      validateClientSteps(data.clientSteps, [...path, "clientSteps"], yaml);
    }
    const setupSteps = setup.map(({ step }) => step);
    return { ...data, generic, setupSteps, hasChecks, sides, position: yaml.locate(path) };
  });
  return { ...header, source, yaml, rows };
}

function readSetup(
  { setup = [] }: RowData,
  setups: ChecksData["setups"] = {},
  path: YamlPath,
  yaml: YamlFile,
): PlacedStep[] {
  return [setup].flat().flatMap((name) => {
    const steps = Object.hasOwn(setups, name) ? setups[name] : undefined;
    if (!steps) throw yaml.errorAt(path, `\`setups\` has no \`${name}\`.`);
    return placeSteps(steps, ["setups", name]);
  });
}

/** The peer that each of a row's checks tests. */
function testedBy({ steps, clientSteps }: RowData, generic: GenericCheck[]): Map<string, Peer> {
  const tested = new Map<string, Peer>(generic.map((check) => [check, sideOfCheck(check)]));
  if (steps) tested.set("steps", "server");
  if (clientSteps) tested.set("clientSteps", "client");
  return tested;
}

function sidesOf({ side }: RowData, tested: Set<Peer>): Peer[] {
  if (side) return side === "both" ? [...PEERS] : [side];
  return PEERS.filter((peer) => tested.size === 0 || tested.has(peer));
}

/** Where the file first names each protocol revision, by its date. */
export function locateRevisions({ protocols, rows, yaml }: ChecksFile): Map<string, Position> {
  const places = new Map<string, Position>();
  const add = (dates: string[] = [], ...path: Array<string | number>) => {
    for (const [index, date] of dates.entries()) {
      if (!places.has(date)) places.set(date, yaml.locate([...path, "protocols", index]));
    }
  };
  add(protocols);
  for (const [index, row] of rows.entries()) add(row.protocols, "requirements", index);
  return places;
}
