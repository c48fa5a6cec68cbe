import type { JsonValue } from "../../base/json.js";
import { settingsOf } from "../../extension/schema.js";
import { canonical } from "../../schema/values.js";
import { DATA_KINDS } from "../features.js";
import type { ClientCheck } from "../generic-checks.js";
import type { MockExchange } from "../mock/exchange.js";
import type { Behavior } from "../mock/replies.js";
import type { ServerData } from "../mock/samples.js";
import { notObserved, type Observation } from "../results.js";
import {
  deliveredText,
  deliveriesOf,
  extensionUsesIn,
  isSameLine,
  nameData,
} from "./extension-use.js";
import { checkDeclares } from "./message-checks.js";
import { failed, howItStopped, inconclusive } from "./observations.js";
import type { ClientRun } from "./run.js";
import type { ClientRuns } from "./runs.js";
import { affects, withUnknownRevision } from "./scenarios.js";

/** The checks that compare what a client does with a correct server and with another. */

interface ScenarioCheck {
  /** Those that it asks `withBehavior` for. */
  behaviors?: Behavior[];
  run(runs: ClientRuns, baseline: ClientRun): Promise<Observation[]>;
}

const forEach = (
  behaviors: Behavior[],
  check: (runs: ClientRuns, baseline: ClientRun, behavior: Behavior) => Promise<Observation[]>,
  ifImpossible = "The schema has nothing that this could apply to.",
): ScenarioCheck => ({
  behaviors,
  async run(runs, baseline) {
    const possible = behaviors.filter((behavior) => runs.canShow(behavior));
    if (possible.length === 0) return [notObserved(ifImpossible)];
    return (await Promise.all(possible.map((each) => check(runs, baseline, each)))).flat();
  },
});

export const SCENARIO_CHECKS: Partial<Record<ClientCheck, ScenarioCheck>> = {
  "client-declares": {
    run: async ({ plan, revision }, baseline) => checkDeclares(plan, revision, baseline),
  },
  "client-silent-to-undeclared": { run: isSilentToUndeclared },
  "client-ignores-undeclared-data": { run: ignoresUndeclaredData },
  "client-ignores-unknown-fields": { run: ignoresUnknownFields },
  "client-invalid-settings-as-absent": {
    run: (runs, baseline) => checkInvalidSettings(runs, baseline, "share"),
  },
  "client-unknown-revision-as-absent": {
    run: async (runs, baseline) => [
      await treatsAsAbsent(runs, baseline, "unknown-revision", withUnknownRevision(runs.samples)),
    ],
  },
  "client-accepts-missing-meta": forEach(["missing-meta"], survives),
  "client-accepts-missing-member": forEach(["missing-member"], survives),
  "client-survives-invalid-data": forEach(
    ["invalid-notification", "invalid-meta", "invalid-member", "missing-required"],
    survives,
  ),
  "client-survives-unknown-method": forEach(["unknown-method"], survives),
  "client-survives-errors": forEach(
    ["own-error"],
    survives,
    "It takes an error and a request of the extension's, since a client may stop when a core request fails.",
  ),
  "client-validates-data": forEach(
    DATA_KINDS.map((kind) => `invalid-${kind}` as const),
    validates,
  ),
};

const CAUSES: Partial<Record<Behavior, string>> = {
  "missing-meta": "a result without the `_meta` entry",
  "missing-member": "a result without the member",
  "missing-required": "a result without a required value",
  "invalid-member": "an invalid member",
  "invalid-notification": "an invalid notification",
  "invalid-meta": "an invalid `_meta` entry",
  "unknown-method": "error `-32601`",
  "own-error": "one of the extension's errors",
};

const NO_USE_SEEN =
  "Nothing that the client sent or printed shows whether the extension is active.";

function notPrinted(source: ServerData): Observation {
  const message = `The client prints no line for ${nameData(source)}, so its use of it cannot be seen.`;
  return notObserved(message, source.about);
}

async function isSilentToUndeclared(runs: ClientRuns, baseline: ClientRun): Promise<Observation[]> {
  const sentIn = (run: ClientRun) =>
    [...extensionUsesIn(runs.plan, run).values()].filter(({ kind }) => kind === "sent");
  const usual = sentIn(baseline);
  if (usual.length === 0) {
    return [notObserved("The client sends nothing of the extension's to a correct server either.")];
  }
  const run = await runs.undeclared();
  return [
    ...sentIn(run).map(({ text, about, exchange }) => {
      const message = `The client ${text} to a server that has not declared the extension.`;
      return failed(message, about, run, exchange);
    }),
    ...usual.map(({ about }) => inconclusive(run, about) ?? { outcome: "passed" as const, about }),
  ];
}

async function ignoresUndeclaredData(
  runs: ClientRuns,
  baseline: ClientRun,
): Promise<Observation[]> {
  const sources = runs.samples.data.filter(
    ({ kind, servesUndeclared }) => kind !== "result" && !servesUndeclared,
  );
  if (sources.length === 0)
    return [
      notObserved("The schema has no notification, entry or member that needs a declaration."),
    ];
  const run = await runs.undeclared();
  const uses = extensionUsesIn(runs.plan, run);
  const stopped = howItStopped(run, baseline);
  // A client may refuse a server without the extension, whatever that sends.
  const control = stopped && (await runs.declaring("core-only", undefined, "no-data"));
  return sources.map((source) => {
    const { about } = source;
    const use = uses.get(deliveredText(source));
    if (use) {
      const message = `The client ${use.text} from a server that has not declared the extension.`;
      return failed(message, about, run, use.exchange);
    }
    const sent = exchangesWith(run, source);
    if (sent.length === 0) return notObserved(`The client did not get ${nameData(source)}.`, about);
    if (control && howItStopped(control, baseline)) {
      return notObserved(
        "The client does not go on with a server that lacks the extension.",
        about,
      );
    }
    if (control) {
      const message = `The client ${stopped} after data from a server that has not declared the extension.`;
      return failed(message, about, run, sent.at(-1));
    }
    const isPrinted = deliveriesOf(baseline, source).length > 0;
    return isPrinted ? { outcome: "passed", about } : notPrinted(source);
  });
}

/** Each invalid declaration takes a process, so the revisions can share them out. */
export async function checkInvalidSettings(
  runs: ClientRuns,
  baseline: ClientRun,
  which: "share" | "all",
): Promise<Observation[]> {
  const { plan, samples, revision } = runs;
  const { invalid } = samples.settings;
  if (invalid.length === 0) return [notObserved("No server settings were found that are invalid.")];
  const shares = which === "all" ? 1 : Math.min(invalid.length, plan.revisions.length);
  const own = plan.revisions.indexOf(revision) % shares;
  return Promise.all(
    invalid.flatMap((settings, index) =>
      index % shares === own
        ? treatsAsAbsent(runs, baseline, `invalid-settings-${index + 1}`, settings)
        : [],
    ),
  );
}

async function treatsAsAbsent(
  runs: ClientRuns,
  baseline: ClientRun,
  name: string,
  settings: JsonValue,
): Promise<Observation> {
  const { plan } = runs;
  const about = settingsOf(plan.schema, "server").map((definition) => definition.name);
  const [run, absent] = await Promise.all([runs.declaring(name, settings), runs.undeclared()]);
  // What it does without any declaration too breaks another requirement.
  const anyway = extensionUsesIn(plan, absent);
  const telling = (own: ClientRun) =>
    [...extensionUsesIn(plan, own).values()].find(({ text }) => !anyway.has(text));
  const cause = `after the server declared ${JSON.stringify(settings)}`;
  const use = telling(run);
  if (use) return failed(`The client ${use.text} ${cause}.`, about, run, use.exchange);
  const stopped = run.exchanges.length > 0 && howItStopped(run, absent);
  if (stopped && absent.exit.kind === "finished") {
    const message = `The client ${stopped} ${cause}, but goes on if it declares nothing.`;
    return failed(message, about, run);
  }
  if (!telling(baseline)) return notObserved(NO_USE_SEEN, about);
  return inconclusive(run, about) ?? { outcome: "passed", about };
}

async function ignoresUnknownFields(runs: ClientRuns, baseline: ClientRun): Promise<Observation[]> {
  const { plan, samples } = runs;
  const { valid, extended } = samples.settings;
  if (valid === extended && !runs.canShow("unknown-fields")) {
    return [notObserved("The schema allows no unknown fields.")];
  }
  const settings = settingsOf(plan.schema, "server").map(({ name }) => name);
  const sources = samples.data.filter((source) => affects("unknown-fields", source));
  const everything = [...settings, ...sources.flatMap(({ about }) => about)];
  const run = await runs.declaring("unknown-fields", extended, "unknown-fields");
  if (run.exchanges.length === 0) return [inconclusive(run, everything) ?? []].flat();
  const cause = "when the server adds unknown fields";
  const stopped = howItStopped(run, baseline);
  if (stopped) return [failed(`The client ${stopped} ${cause}.`, everything, run)];

  const uses = extensionUsesIn(plan, run);
  const usual = [...extensionUsesIn(plan, baseline).values()];
  const ofSettings = usual.map(({ text, kind, about }): Observation => {
    const isData = kind !== "sent" && kind !== "active";
    if (uses.has(text)) return { outcome: "passed", about: settings };
    const message = `The client ${text} with a correct server, but not ${cause}.`;
    return failed(message, isData ? about : settings, run);
  });
  const ofData = sources.map((source): Observation => {
    const { about } = source;
    if (deliveriesOf(baseline, source).length === 0) return notPrinted(source);
    // The last call has no unknown fields, so one delivery alone proves nothing.
    const sent = exchangesWith(run, source);
    if (deliveriesOf(run, source).length >= sent.length) return { outcome: "passed", about };
    const always = deliveriesOf(baseline, source).length >= validCount(baseline, source);
    if (!always) return notPrinted(source);
    return failed(`The client drops ${nameData(source)} ${cause}.`, about, run, sent[0]);
  });
  return [...ofData, ...(usual.length > 0 ? ofSettings : [notObserved(NO_USE_SEEN, settings)])];
}

async function survives(runs: ClientRuns, baseline: ClientRun, behavior: Behavior) {
  const run = await runs.withBehavior(behavior);
  const odd = run.exchanges.filter(
    ({ reply }) => reply?.behavior === behavior && reply.changed?.length,
  );
  const last = odd.at(-1);
  if (!last) return [notObserved(`The client made no request that could get ${CAUSES[behavior]}.`)];
  const stopped = howItStopped(run, baseline);
  const passed = odd.map(
    ({ reply }): Observation => ({ outcome: "passed", about: reply?.changed }),
  );
  if (!stopped) return passed;
  const message = `The client ${stopped} after ${CAUSES[behavior]}.`;
  return [...passed.slice(0, -1), failed(message, last.reply?.changed ?? [], run, last)];
}

/** Counts deliveries: a client that turns an invalid value into another one has used it too. */
async function validates(runs: ClientRuns, baseline: ClientRun, behavior: Behavior) {
  const run = await runs.withBehavior(behavior);
  const sources = runs.samples.data.filter((source) => affects(behavior, source));
  const judge = async (source: ServerData): Promise<Observation> => {
    const { about } = source;
    const invalid = exchangesWith(run, source, false);
    if (invalid.length === 0)
      return notObserved(`The client did not get ${nameData(source)}.`, about);
    const values = deliveriesOf(run, source).map(({ value }) => canonical(value));
    const [usual] = deliveriesOf(baseline, source).map(({ value }) => canonical(value));
    const isIt = ({ reply }: MockExchange, text: string) =>
      reply?.data.some(({ source: from, value, isValid }) => {
        return from === source && !isValid && canonical(value) === text;
      });
    // However few it delivers, one that is an invalid value as it was sent needs no counting.
    const alike = runs.samples.data.filter((each) => isSameLine(each, source));
    const harmless = [usual, ...alike.map(({ valid }) => canonical(valid))];
    const unchanged = values.find(
      (text) => !harmless.includes(text) && invalid.some((each) => isIt(each, text)),
    );
    if (unchanged === undefined && values.length <= validCount(run, source)) {
      return usual === undefined ? notPrinted(source) : { outcome: "passed", about };
    }
    const other = unchanged ?? values.find((value) => value !== usual);
    if (other === undefined) return explainSurplus(runs, behavior, source);
    const message = `The client delivered ${nameData(source)} although it was invalid: ${other}`;
    return failed(message, about, run, invalid.find((each) => isIt(each, other)) ?? invalid[0]);
  };
  return Promise.all(sources.map(judge));
}

/**
 * The client delivered the valid value more often than it got it. It may have converted an invalid
 * one, as "3" to 3, or may print each value twice. A run without invalid values tells which.
 */
async function explainSurplus(
  runs: ClientRuns,
  behavior: Behavior,
  source: ServerData,
): Promise<Observation> {
  const { about } = source;
  const [control, run] = await Promise.all([runs.alone("correct"), runs.alone(behavior)]);
  const doubt = inconclusive(control, about) ?? inconclusive(run, about);
  if (doubt) return doubt;
  const linesEach = Math.ceil(
    deliveriesOf(control, source).length / Math.max(1, validCount(control, source)),
  );
  const invalid = exchangesWith(run, source, false);
  if (deliveriesOf(run, source).length <= linesEach * validCount(run, source)) {
    return { outcome: "passed", about };
  }
  const sent = invalid.flatMap(({ reply }) =>
    (reply?.data ?? []).flatMap((each) =>
      each.source === source ? JSON.stringify(each.value) : [],
    ),
  );
  const message = `The client turned an invalid value of ${nameData(source)} into a valid one, and delivered it. It got: ${sent.join(", ")}`;
  return failed(message, about, run, invalid[0]);
}

function exchangesWith({ exchanges }: ClientRun, source: ServerData, isValid = true) {
  return exchanges.filter(({ reply }) =>
    reply?.data.some((each) => isSameLine(each.source, source) && each.isValid === isValid),
  );
}

function validCount(run: ClientRun, source: ServerData): number {
  return exchangesWith(run, source).length;
}
