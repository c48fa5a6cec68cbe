import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import type { Attachment } from "../../extension/features.js";
import { settingsOf } from "../../extension/schema.js";
import type { Revision } from "../../mcp/revisions/revision.js";
import { asObject } from "../../schema/example.js";
import { canonical } from "../../schema/values.js";
import { describeInvalid, describeMissing, holdersIn } from "../attachments.js";
import { featuresIn, ownMessageOf, subjectsOf } from "../features.js";
import type { ClientCheck } from "../generic-checks.js";
import {
  bodyOf,
  isHandshake,
  isRequest,
  type MockExchange,
  mockLinesOf,
} from "../mock/exchange.js";
import { MessageProblems } from "../mock/problems.js";
import { ownMessagesFor, untestedServerRequests } from "../own-messages.js";
import type { TestPlan } from "../plan.js";
import { notObserved, type Observation } from "../results.js";
import type { ClientRun } from "./run.js";

/** The checks that judge each message by itself, in whichever scenario it came. */
export function checkMessages(
  plan: TestPlan,
  revision: Revision,
  runs: ClientRun[],
): Array<[ClientCheck, Observation[]]> {
  const problems = new MessageProblems(plan);
  const { values } = problems;
  const exchanges = runs.flatMap((run) => run.exchanges);
  const messages = exchanges.filter(({ method }) => method);
  const settings = settingsOf(plan.schema, "client");
  const declaring = messages.filter(
    (exchange) =>
      exchange.declaration !== undefined && (!revision.hasHandshake || isHandshake(exchange)),
  );
  const notifications = ownMessagesFor(plan, "notification", "client");
  const notifying = messages.filter(({ method }) =>
    notifications.some(({ carrier }) => carrier.method === method),
  );
  const unsent = notifications
    .filter(({ carrier }) => !notifying.some(({ method }) => method === carrier.method))
    .map((each) =>
      notObserved(`The client did not send \`${each.carrier.method}\`.`, subjectsOf(each)),
    );
  const attached = plan.schema.attachments.filter(({ sender }) => sender === "client");
  function isValid(attachment: Attachment): Observation[] {
    const { name } = attachment.definition;
    const seen = messages.flatMap((exchange) =>
      holdersIn(attachment, bodyOf(exchange), plan)
        .filter(({ value }) => value !== undefined)
        .map((holder) =>
          observe(exchange, describeInvalid(attachment, holder, plan, values), [
            exchange.method,
            name,
          ]),
        ),
    );
    return seen.length > 0
      ? seen
      : [notObserved(`The client sent no \`${name}\`.`, subjectsOf(attachment))];
  }
  return [
    [
      "client-clean-wire",
      exchanges.map((each) => observe(each, each.faults[0]?.text, [each.method])),
    ],
    [
      "client-valid-settings",
      declaring.flatMap((exchange) => {
        const declared = exchange.declaration ?? null;
        const problem =
          problems.inSettings(declared) ?? describeChangedSettings(plan.settings.client, declared);
        const about = settings.map(({ name }) => name);
        // Without a definition or settings to ask for, there is nothing to pass.
        const isTested =
          problem || about.length > 0 || Object.keys(plan.settings.client).length > 0;
        return isTested ? observe(exchange, problem, about) : [];
      }),
    ],
    [
      "client-valid-requests",
      [
        ...messages.map((each) =>
          observe(each, problems.inMessage(each) ?? problems.inEnvelope(each), aboutOf(plan, each)),
        ),
        ...unsent,
        ...untestedServerRequests(plan),
      ],
    ],
    [
      "client-declares-in-notifications",
      [
        ...notifying.map((each) => {
          const problem = `\`${each.method}\` comes without a declaration of the extension.`;
          return observe(each, each.declaration ? undefined : problem, aboutOf(plan, each));
        }),
        ...unsent,
      ],
    ],
    ["client-valid-meta", attached.filter(({ kind }) => kind === "meta").flatMap(isValid)],
    ["client-valid-member", attached.filter(({ kind }) => kind === "member").flatMap(isValid)],
    [
      "client-sends-required",
      attached
        .filter(({ isRequired }) => isRequired)
        .flatMap((each) => checkRequired(plan, each, runs)),
    ],
  ];
}

/** A schema that allows unknown settings also allows a misspelt one. */
function describeChangedSettings(asked: JsonObject, declared: JsonValue): string | undefined {
  const changed = Object.entries(asked).find(
    ([name, value]) => !includes(asObject(declared)[name], value),
  );
  if (!changed) return undefined;
  const [name, value] = changed;
  return `The client was asked to declare \`${name}\` as ${JSON.stringify(value)}, but declared ${JSON.stringify(declared)}.`;
}

/** A client may add members, such as its defaults and its `revision`. */
function includes(whole: JsonValue | undefined, part: JsonValue): boolean {
  if (Array.isArray(part)) {
    return (
      Array.isArray(whole) &&
      whole.length === part.length &&
      part.every((item, index) => includes(whole[index], item))
    );
  }
  if (!isJsonObject(part)) return whole === part;
  return (
    isJsonObject(whole) &&
    Object.entries(part).every(([name, member]) => includes(whole[name], member))
  );
}

/** Only a request counts that declares the extension, to a server that has validly declared it too. */
function checkRequired(plan: TestPlan, attachment: Attachment, runs: ClientRun[]): Observation[] {
  const { name } = attachment.definition;
  const active = runs
    .filter(
      ({ scenario }) => canonical(scenario.declaration ?? null) === canonical(plan.settings.server),
    )
    .flatMap(({ exchanges }) => {
      const handshake = exchanges.findIndex(isHandshake);
      return handshake < 0 ? [] : exchanges.slice(handshake);
    })
    .filter(({ declaration }) => declaration !== undefined);
  const seen = active.flatMap((exchange) =>
    holdersIn(attachment, bodyOf(exchange), plan).map((holder) =>
      observe(exchange, describeMissing(attachment, holder, plan), [exchange.method, name]),
    ),
  );
  const unseen = `The client sent no request that a \`${name}\` belongs on.`;
  return seen.length > 0 ? seen : [notObserved(unseen, subjectsOf(attachment))];
}

/** `run` is with a correct server, where the client is asked to enable it for every request. */
export function checkDeclares(plan: TestPlan, revision: Revision, run: ClientRun): Observation[] {
  const requests = run.exchanges.filter(isRequest);
  const uses = (exchange: MockExchange) => featuresIn(bodyOf(exchange), plan).length > 0;
  const isEnabled =
    run.isActive || requests.some((each) => uses(each) || each.declaration !== undefined);
  if (!isEnabled) return [];
  const needsIt = (exchange: MockExchange) =>
    revision.hasHandshake
      ? isHandshake(exchange)
      : uses(exchange) || run.scenario.calls.some(({ method }) => method === exchange.method);
  return requests.filter(needsIt).map((exchange) => {
    const problem = `The client uses the extension, but does not declare it in \`${exchange.method}\`.`;
    const isDeclared = exchange.declaration !== undefined;
    return observe(exchange, isDeclared ? undefined : problem, aboutOf(plan, exchange));
  });
}

function aboutOf(plan: TestPlan, exchange: MockExchange): string[] {
  const own = ownMessageOf(plan, exchange.method)?.definition;
  return own ? [own.method, own.name] : [exchange.method];
}

function observe(
  exchange: MockExchange,
  problem: string | undefined,
  about: string[],
): Observation {
  if (!problem) return { outcome: "passed", about };
  return { outcome: "failed", message: problem, about, exchange: mockLinesOf(exchange) };
}
