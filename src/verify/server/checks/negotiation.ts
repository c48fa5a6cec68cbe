import { isJsonObject } from "../../../base/json.js";
import { settingsOf } from "../../../extension/schema.js";
import { unseen } from "../../results.js";
import { describeAnswer, resultOf } from "../../wire/exchange.js";
import { SESSION_HEADER } from "../../wire/headers.js";
import { ownNotificationsIn, stanceOf } from "../stance.js";
import type { Survey, Visit } from "../survey.js";
import { type Check, judge, skippedWitnesses, subjectsOf } from "./observation.js";

const INVISIBLE = "No request shows whether the extension is active.";

/** The server's capabilities, as told to a client with the extension and to one without. */
function greetingsOf({ declared, undeclared }: Survey) {
  return [declared, undeclared[0]].flatMap((visit) =>
    visit && resultOf(visit.greeting) ? visit.greeting : [],
  );
}

export function isAdvertised(survey: Survey): boolean {
  return greetingsOf(survey).some((greeting) => survey.advertisedIn(greeting) !== undefined);
}

/** Whether a revision that has sessions is served over HTTP without them. */
export function lacksSessions(survey: Survey): boolean {
  const [greeting] = greetingsOf(survey);
  return (
    survey.driver.revision.http.hasSessions &&
    !!greeting?.headers &&
    !greeting.headers[SESSION_HEADER]
  );
}

export const advertises: Check = function* (survey) {
  const greeting = survey.declared?.greeting;
  if (greeting && !resultOf(greeting)) {
    const problem = `With the extension declared, \`${greeting.method}\` got ${describeAnswer(greeting)}.`;
    yield judge(problem, [greeting]);
  }
  for (const own of greetingsOf(survey)) {
    const whom = own === greeting ? "" : " for a client that has not declared it";
    const problem = `The result of \`${own.method}\` lacks \`${survey.plan.identifier}\` in \`capabilities.extensions\`${whom}.`;
    yield judge(survey.advertisedIn(own) === undefined && problem, [own]);
  }
};

export const validSettings: Check = function* (survey) {
  const definitions = settingsOf(survey.plan.schema, "server");
  const about = definitions.map(({ name }) => name);
  const nodes = definitions.map(({ node }) => node);
  for (const greeting of greetingsOf(survey)) {
    const settings = survey.advertisedIn(greeting);
    if (settings === undefined) continue;
    const problem = isJsonObject(settings)
      ? survey.values.problemOf(nodes, settings)
      : "they must be an object";
    yield judge(problem && `The server's settings are invalid: ${problem}.`, [greeting], about);
  }
  if (survey.declared && !isAdvertised(survey)) {
    // Not every spec demands it. Where one does, that requirement has failed already.
    const outcome = survey.wants("advertises") ? "unseen" : "blocked";
    yield { outcome, message: `The server does not declare \`${survey.plan.identifier}\`.`, about };
  }
};

export const openDiscovery: Check = function* ({ driver, undeclared }) {
  for (const { greeting } of driver.revision.hasHandshake ? [] : undeclared) {
    const problem = `Without the extension, \`${greeting.method}\` got ${describeAnswer(greeting)}.`;
    yield judge(!resultOf(greeting) && problem, [greeting]);
  }
};

export const noOfferWithoutSession: Check = function* (survey) {
  const [greeting] = greetingsOf(survey);
  if (!survey.driver.revision.http.hasSessions || !greeting?.headers) return;
  const problem = "The server declares the extension, but gives no `Mcp-Session-Id`.";
  yield judge(lacksSessions(survey) && isAdvertised(survey) && problem, [greeting]);
};

export const invalidSettingsAsAbsent: Check = function* (survey) {
  yield* countAsAbsent(survey, survey.invalid);
  if (!survey.invalid.some(({ settings }) => isJsonObject(settings))) {
    yield unseen("The schema allows any object as the client's settings.");
  }
};

export const unknownRevisionAsAbsent: Check = (survey) =>
  countAsAbsent(survey, survey.unknownRevision);

function* countAsAbsent(survey: Survey, visits: Visit[]) {
  const { plan, undeclared } = survey;
  const [baseline] = undeclared;
  if (!baseline) return;
  const hasWitness = survey.probes.some((probe) => survey.showsExtension(probe));
  const isQuiet = [...baseline.answers.values()].every(
    (sent) => ownNotificationsIn(plan, sent).length === 0,
  );
  for (const { settings, greeting, answers } of visits) {
    // Settings that are no object break the core protocol, so the server may refuse the message.
    const mayRefuse = !isJsonObject(settings);
    const start = `With the settings \`${JSON.stringify(settings)}\``;
    if (!resultOf(greeting) && resultOf(baseline.greeting) && !mayRefuse) {
      const got = describeAnswer(greeting);
      yield judge(`${start}, \`${greeting.method}\` got ${got}, not a result.`, [greeting]);
    }
    for (const [probe, sent] of answers) {
      const [got, usual] = [sent, baseline.answers.get(probe)].map((own) => stanceOf(plan, own));
      const [leak] = isQuiet ? ownNotificationsIn(plan, sent) : [];
      const exchanges = [survey.driver.revision.hasHandshake ? greeting : undefined, sent];
      if (leak) yield judge(`${start}, the server sent \`${leak.method}\`.`, exchanges);
      if (!got || !usual || (mayRefuse && !resultOf(sent))) continue;
      const problem = `${start}, \`${probe.method}\` got ${got}. Without a declaration it gets ${usual}.`;
      if (got !== usual || survey.showsExtension(probe)) {
        yield judge(got !== usual && problem, exchanges, subjectsOf(probe));
      }
    }
  }
  if (!hasWitness) yield unseen(INVISIBLE);
  yield* skippedWitnesses(survey);
}

export const ignoresUnknownSettings: Check = function* (survey) {
  const { plan, declared, unknownSettings } = survey;
  if (!declared || !unknownSettings) return;
  const { greeting, answers } = unknownSettings;
  const pairs = [
    [greeting, declared.greeting],
    ...[...answers].map(([probe, sent]) => [sent, declared.answers.get(probe)] as const),
  ] as const;
  for (const [sent, before] of pairs) {
    const [got, usual] = [stanceOf(plan, sent), stanceOf(plan, before)];
    if (!got || !usual) continue;
    const problem = `With an unknown setting, \`${sent.method}\` got ${got}. Without, it gets ${usual}.`;
    yield judge(got !== usual && problem, [
      survey.driver.revision.hasHandshake ? greeting : undefined,
      sent,
    ]);
  }
  yield* skippedWitnesses(survey);
};

export const noCarryOver: Check = function* (survey) {
  if (survey.driver.revision.hasHandshake) return;
  const { plan, afterDeclared, undeclared } = survey;
  for (const { probe, primer, sent } of afterDeclared) {
    const got = stanceOf(plan, sent);
    const before = undeclared.map(({ answers }) => stanceOf(plan, answers.get(probe)));
    if (!got) continue;
    const problem = `After a request with the extension, \`${probe.method}\` without it got ${got}. Before, it got ${before[0]}.`;
    yield judge(!before.includes(got) && problem, [primer, sent], subjectsOf(probe));
  }
  if (afterDeclared.length === 0) yield unseen(INVISIBLE);
  yield* skippedWitnesses(survey);
};
