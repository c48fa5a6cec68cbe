import type { JsonValue } from "../../base/json.js";
import { settingsOf } from "../../extension/schema.js";
import type { ClientCheck } from "../generic-checks.js";
import { type Observation, unseen } from "../results.js";
import { checkDeclares } from "./message-checks.js";
import type { MockExchange } from "./mock.js";
import { failed, howItStopped, inconclusive } from "./observations.js";
import { DATA_KINDS, type ServerData } from "./samples.js";
import { affects, type Behavior, withUnknownRevision } from "./scenarios.js";
import { deliveredText, deliveriesOf, nameData, signsIn } from "./signs.js";
import type { Trial } from "./trial.js";
import type { Trials } from "./trials.js";

/** The checks that compare what a client does with a correct server and with another. */

interface ScenarioCheck {
  /** Those that it asks `withBehavior` for. */
  behaviors?: Behavior[];
  run(trials: Trials, baseline: Trial): Promise<Observation[]>;
}

const forEach = (
  behaviors: Behavior[],
  check: (trials: Trials, baseline: Trial, behavior: Behavior) => Promise<Observation[]>,
): ScenarioCheck => ({
  behaviors,
  async run(trials, baseline) {
    const possible = behaviors.filter((behavior) => trials.canShow(behavior));
    if (possible.length === 0) return [unseen("The schema has nothing that this could apply to.")];
    return (await Promise.all(possible.map((own) => check(trials, baseline, own)))).flat();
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
    run: (trials, baseline) => checkInvalidSettings(trials, baseline, "share"),
  },
  "client-unknown-revision-as-absent": {
    run: async (trials, baseline) => [
      await treatsAsAbsent(
        trials,
        baseline,
        "unknown-revision",
        withUnknownRevision(trials.samples),
      ),
    ],
  },
  "client-accepts-missing-meta": forEach(["missing-meta"], survives),
  "client-survives-invalid-data": forEach(["invalid-notification", "invalid-meta"], survives),
  "client-survives-unknown-method": forEach(["unknown-method"], survives),
  "client-validates-data": forEach(
    DATA_KINDS.map((kind) => `invalid-${kind}` as const),
    validates,
  ),
};

const CAUSES: Partial<Record<Behavior, string>> = {
  "missing-meta": "a result without the `_meta` entry",
  "invalid-notification": "an invalid notification",
  "invalid-meta": "an invalid `_meta` entry",
  "unknown-method": "error `-32601`",
};

const NO_SIGN = "Nothing that the client sent or printed shows whether the extension is active.";

function notPrinted(source: ServerData): Observation {
  const message = `The client prints no line for ${nameData(source)}, so its use of it cannot be seen.`;
  return unseen(message, source.about);
}

async function isSilentToUndeclared(trials: Trials, baseline: Trial): Promise<Observation[]> {
  const sentIn = (trial: Trial) =>
    [...signsIn(trials.plan, trial).values()].filter(({ kind }) => kind === "sent");
  const usual = sentIn(baseline);
  if (usual.length === 0) {
    return [unseen("The client sends nothing of the extension's to a correct server either.")];
  }
  const trial = await trials.undeclared();
  return [
    ...sentIn(trial).map(({ text, about, exchange }) => {
      const message = `The client ${text} to a server that has not declared the extension.`;
      return failed(message, about, trial, exchange);
    }),
    ...usual.map(
      ({ about }) => inconclusive(trial, about) ?? { outcome: "passed" as const, about },
    ),
  ];
}

async function ignoresUndeclaredData(trials: Trials, baseline: Trial): Promise<Observation[]> {
  const sources = trials.samples.data.filter(
    ({ kind, servesUndeclared }) => kind !== "result" && !servesUndeclared,
  );
  if (sources.length === 0)
    return [unseen("The schema has no notification or `_meta` entry that needs a declaration.")];
  const trial = await trials.undeclared();
  const signs = signsIn(trials.plan, trial);
  const stopped = howItStopped(trial, baseline);
  // A client may refuse a server without the extension, whatever that sends.
  const control = stopped && (await trials.declaring("core-only", undefined, "no-data"));
  return sources.map((source) => {
    const { about } = source;
    const sign = signs.get(deliveredText(source));
    if (sign) {
      const message = `The client ${sign.text} from a server that has not declared the extension.`;
      return failed(message, about, trial, sign.exchange);
    }
    const sent = exchangesWith(trial, source);
    if (sent.length === 0) return unseen(`The client did not get ${nameData(source)}.`, about);
    if (control && howItStopped(control, baseline)) {
      return unseen("The client does not go on with a server that lacks the extension.", about);
    }
    if (control) {
      const message = `The client ${stopped} after data from a server that has not declared the extension.`;
      return failed(message, about, trial, sent.at(-1));
    }
    const isPrinted = deliveriesOf(baseline, source).length > 0;
    return isPrinted ? { outcome: "passed", about } : notPrinted(source);
  });
}

/** Each invalid declaration takes a process, so the revisions can share them out. */
export async function checkInvalidSettings(
  trials: Trials,
  baseline: Trial,
  which: "share" | "all",
): Promise<Observation[]> {
  const { plan, samples, revision } = trials;
  const { invalid } = samples.settings;
  if (invalid.length === 0) return [unseen("No server settings were found that are invalid.")];
  const shares = which === "all" ? 1 : Math.min(invalid.length, plan.revisions.length);
  const own = plan.revisions.indexOf(revision) % shares;
  return Promise.all(
    invalid.flatMap((settings, index) =>
      index % shares === own
        ? treatsAsAbsent(trials, baseline, `invalid-settings-${index + 1}`, settings)
        : [],
    ),
  );
}

async function treatsAsAbsent(
  trials: Trials,
  baseline: Trial,
  name: string,
  settings: JsonValue,
): Promise<Observation> {
  const { plan } = trials;
  const about = settingsOf(plan.schema, "server").map((definition) => definition.name);
  const [trial, absent] = await Promise.all([
    trials.declaring(name, settings),
    trials.undeclared(),
  ]);
  // What it does without any declaration too breaks another requirement.
  const anyway = signsIn(plan, absent);
  const telling = (own: Trial) =>
    [...signsIn(plan, own).values()].find(({ text }) => !anyway.has(text));
  const cause = `after the server declared ${JSON.stringify(settings)}`;
  const sign = telling(trial);
  if (sign) return failed(`The client ${sign.text} ${cause}.`, about, trial, sign.exchange);
  const stopped = trial.exchanges.length > 0 && howItStopped(trial, absent);
  if (stopped && absent.ending.kind === "finished") {
    const message = `The client ${stopped} ${cause}, but goes on if it declares nothing.`;
    return failed(message, about, trial);
  }
  if (!telling(baseline)) return unseen(NO_SIGN, about);
  return inconclusive(trial, about) ?? { outcome: "passed", about };
}

async function ignoresUnknownFields(trials: Trials, baseline: Trial): Promise<Observation[]> {
  const { plan, samples } = trials;
  const { valid, extended } = samples.settings;
  if (valid === extended && !trials.canShow("unknown-fields")) {
    return [unseen("The schema allows no unknown fields.")];
  }
  const settings = settingsOf(plan.schema, "server").map(({ name }) => name);
  const sources = samples.data.filter((source) => affects("unknown-fields", source));
  const everything = [...settings, ...sources.flatMap(({ about }) => about)];
  const trial = await trials.declaring("unknown-fields", extended, "unknown-fields");
  if (trial.exchanges.length === 0) return [inconclusive(trial, everything) ?? []].flat();
  const cause = "when the server adds unknown fields";
  const stopped = howItStopped(trial, baseline);
  if (stopped) return [failed(`The client ${stopped} ${cause}.`, everything, trial)];

  const signs = signsIn(plan, trial);
  const usual = [...signsIn(plan, baseline).values()];
  const ofSettings = usual.map(({ text, kind, about }): Observation => {
    const isData = kind !== "sent" && kind !== "active";
    if (signs.has(text)) return { outcome: "passed", about: settings };
    const message = `The client ${text} with a correct server, but not ${cause}.`;
    return failed(message, isData ? about : settings, trial);
  });
  const ofData = sources.map((source): Observation => {
    const { about } = source;
    if (deliveriesOf(baseline, source).length === 0) return notPrinted(source);
    // The last call has no unknown fields, so one delivery alone proves nothing.
    const sent = exchangesWith(trial, source);
    if (deliveriesOf(trial, source).length >= sent.length) return { outcome: "passed", about };
    const always = deliveriesOf(baseline, source).length >= validCount(baseline, source);
    if (!always) return notPrinted(source);
    return failed(`The client drops ${nameData(source)} ${cause}.`, about, trial, sent[0]);
  });
  return [...ofData, ...(usual.length > 0 ? ofSettings : [unseen(NO_SIGN, settings)])];
}

async function survives(trials: Trials, baseline: Trial, behavior: Behavior) {
  const trial = await trials.withBehavior(behavior);
  const odd = trial.exchanges.filter(
    ({ reply }) => reply?.behavior === behavior && reply.changed?.length,
  );
  const last = odd.at(-1);
  if (!last) return [unseen(`The client made no request that could get ${CAUSES[behavior]}.`)];
  const stopped = howItStopped(trial, baseline);
  if (!stopped)
    return odd.map(({ reply }) => ({ outcome: "passed" as const, about: reply?.changed }));
  const message = `The client ${stopped} after ${CAUSES[behavior]}.`;
  return [failed(message, last.reply?.changed ?? [], trial, last)];
}

/** Counts deliveries: a client that turns an invalid value into another one has used it too. */
async function validates(trials: Trials, baseline: Trial, behavior: Behavior) {
  const trial = await trials.withBehavior(behavior);
  const sources = trials.samples.data.filter((source) => affects(behavior, source));
  return sources.map((source): Observation => {
    const { about } = source;
    const invalid = exchangesWith(trial, source, false);
    if (invalid.length === 0) return unseen(`The client did not get ${nameData(source)}.`, about);
    const values = deliveriesOf(trial, source).map(({ value }) => JSON.stringify(value));
    const allowed = validCount(trial, source);
    const usual = JSON.stringify(deliveriesOf(baseline, source)[0]?.value);
    const other = values.find((value) => value !== usual);
    if (values.length > allowed && other !== undefined) {
      const isIt = ({ reply }: MockExchange) =>
        reply?.data.some((own) => own.source === source && JSON.stringify(own.value) === other);
      const message = `The client delivered ${nameData(source)} although it was invalid: ${other}`;
      return failed(message, about, trial, invalid.find(isIt) ?? invalid[0]);
    }
    const isTelling = deliveriesOf(baseline, source).length > 0 && values.length <= allowed;
    return isTelling ? { outcome: "passed", about } : notPrinted(source);
  });
}

/** Definitions can share a `_meta` key, and a client's lines name only the key. */
function exchangesWith({ exchanges }: Trial, { kind, name }: ServerData, isValid = true) {
  return exchanges.filter(({ reply }) =>
    reply?.data.some(
      (own) => own.source.kind === kind && own.source.name === name && own.isValid === isValid,
    ),
  );
}

function validCount(trial: Trial, source: ServerData): number {
  return exchangesWith(trial, source).length;
}
