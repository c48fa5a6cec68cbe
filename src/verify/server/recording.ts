import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import type { Attachment } from "../../extension/features.js";
import { settingsOf } from "../../extension/schema.js";
import { CORE_REQUESTS } from "../../mcp/core-requests.js";
import { asObject } from "../../schema/example.js";
import { propertyAt, requiredBy } from "../../schema/structure.js";
import { canonical } from "../../schema/values.js";
import { coreRequestsOf } from "../features.js";
import { HARMLESS_TOOL } from "../file/format.js";
import type { ServerCheck } from "../generic-checks.js";
import { impliedChecksOf } from "../implied-checks.js";
import type { TestPlan } from "../plan.js";
import { notObserved, type Observation } from "../results.js";
import { chooseInvalid, type SchemaValues, UNKNOWN_FIELD, UNKNOWN_REVISION } from "../values.js";
import { type Exchange, memberOf, resultOf } from "../wire/exchange.js";
import { summarizeAnswer } from "./answers.js";
import { type AttachmentTrial, recordAttachmentTrials } from "./attachment-trials.js";
import { type Browsed, browse, listTargets } from "./browse.js";
import type { NotificationTrial } from "./client-notifications.js";
import { answersIn, repeatControls } from "./controls.js";
import { type ClientDeclaration, type Driver, type SentRequest, withExtension } from "./driver.js";
import type { Probe } from "./probes.js";
import { ToolResolver } from "./tools.js";

const UNRELATED_EXTENSION = "com.example.unrelated/extension";
const UNKNOWN_METHOD = "com.example.unrelated/no-such-method";
/** Each takes a round of probes. */
const MAX_INVALID_SETTINGS = 8;
const MAX_BRIEF_INVALID_SETTINGS = 2;
/** Each takes one request. */
const MAX_INVALID_PARAMS = 24;
const LATE_NOTIFICATION_MS = 20;

/** Every probe, under one declaration. */
export interface ProbeRound {
  /** What was declared under the identifier. */
  settings?: JsonValue;
  negotiation: SentRequest;
  answers: Map<Probe, SentRequest>;
  /** By method, where the extension has data on the objects of its results. */
  browsed: Map<string, Browsed>;
}

/** Every request of a round but the negotiation. */
export function requestsOf(round: ProbeRound | undefined): SentRequest[] {
  const further = [...(round?.browsed.values() ?? [])].flatMap(({ requests }) => requests);
  return [...new Set([...(round?.answers.values() ?? []), ...further])];
}

/** A probe that was sent again with a change, or after something else. */
export interface ProbeVariant {
  probe: Probe;
  sent: SentRequest;
  /** What came just before it, where that is the point. */
  preceding?: SentRequest;
  attachment?: Attachment;
}

/** Sends what the generic checks need and keeps the answers. It judges nothing. */
export class Recording {
  readonly tools: ToolResolver;
  readonly undeclared: ProbeRound[] = [];
  readonly invalid: ProbeRound[] = [];
  readonly unknownRevision: ProbeRound[] = [];
  declared: ProbeRound | undefined;
  /** Only if there are settings that `declared` leaves out. */
  optionalSettings: ProbeRound | undefined;
  unknownSettings: ProbeRound | undefined;
  /** How the server answers a method that nobody has. */
  unknownMethod: SentRequest | undefined;
  readonly invalidParams: ProbeVariant[] = [];
  readonly undeclaredInvalidParams: ProbeVariant[] = [];
  readonly unknownFields: ProbeVariant[] = [];
  readonly attachmentTrials: AttachmentTrial[] = [];
  readonly afterDeclared: ProbeVariant[] = [];
  /** Tool calls that fail only with the extension, each after the same call without it. */
  readonly failingCalls: ProbeVariant[] = [];
  readonly notified: NotificationTrial[] = [];
  withoutToken: { challenge: SentRequest; metadataUrl?: URL; metadata?: Exchange } | undefined;
  /** Why a probe was not sent. */
  readonly skipped = new Map<Probe, Observation>();
  /** Kept, so that each form of a probe asks for the same resource or prompt. */
  readonly #targets = new Map<Probe, JsonObject>();

  constructor(
    readonly plan: TestPlan,
    readonly driver: Driver,
    readonly probes: Probe[],
    readonly values: SchemaValues,
    readonly wants: (check: ServerCheck) => boolean,
  ) {
    this.tools = new ToolResolver(plan, driver);
  }

  get settingsNodes() {
    return settingsOf(this.plan.schema, "client").map(({ node }) => node);
  }

  /** The probes whose answer may depend on the declaration. */
  get extensionProbes(): Probe[] {
    const carriers = coreRequestsOf(this.plan);
    return this.probes.filter(({ method }) => method !== "tools/list" || carriers.includes(method));
  }

  /** What the server declares under the identifier. */
  advertisedIn(negotiation: Exchange | undefined): JsonValue | undefined {
    return memberOf(resultOf(negotiation), "capabilities", "extensions", this.plan.identifier);
  }

  /** Undefined settings leave the extension out. */
  declaring(settings?: JsonValue, capabilities = this.plan.capabilities): ClientDeclaration {
    const { extensions, ...rest } = capabilities;
    if (settings === undefined) {
      return { capabilities: Object.keys(asObject(extensions)).length > 0 ? capabilities : rest };
    }
    return {
      capabilities: withExtension(capabilities, this.plan.identifier, settings),
      isValid:
        isJsonObject(settings) &&
        settings.revision === this.plan.settings.client.revision &&
        this.values.examples.fits(this.settingsNodes, settings),
    };
  }

  /**
   * Comes first, so that no earlier declaration can explain what the server does here. `isBrief`
   * leaves out the rarer forms of declaration.
   */
  async recordWithoutExtension({ isBrief }: { isBrief: boolean }): Promise<void> {
    const { driver, plan, wants, extensionProbes } = this;
    const needsProbes =
      impliedChecksOf(plan).size > 0 || plan.rows.some(({ generic }) => generic.length > 0);
    const first = await this.#recordRound(this.declaring(), needsProbes ? this.probes : []);
    this.undeclared.push(first);
    await this.#browse(first);
    const last = driver.log.at(-1);
    if (last && needsProbes && driver.options.expectsNotifications) {
      await driver.awaitNotifications(last, LATE_NOTIFICATION_MS);
    }
    if (wants("refuses-undeclared-first")) {
      for (const probe of first.answers.keys()) {
        const [params] = probe.feature?.servesUndeclared ? [] : this.#invalidParamsOf(probe);
        const sent = params && (await this.send(probe, params));
        if (sent) this.undeclaredInvalidParams.push({ probe, sent });
      }
    }
    if (needsProbes && !isBrief) {
      const capabilities = withExtension(plan.capabilities, UNRELATED_EXTENSION, {});
      this.undeclared.push(await this.#recordRound({ capabilities }, extensionProbes));
    }
    if (wants("invalid-settings-as-absent")) {
      const variants = this.values.invalidVariants(this.settingsNodes, plan.settings.client);
      const given = this.values.invalidExamples(this.settingsNodes, plan.settings.client);
      const chosen = isBrief
        ? [...given, ...variants].slice(0, MAX_BRIEF_INVALID_SETTINGS)
        : [...given, ...chooseInvalid(variants, plan.settings.client, MAX_INVALID_SETTINGS), true];
      for (const settings of chosen) {
        this.invalid.push({
          settings,
          ...(await this.#recordRound(this.declaring(settings), extensionProbes)),
        });
      }
    }
    if (wants("unknown-revision-as-absent")) {
      const settings = { ...plan.settings.client, revision: UNKNOWN_REVISION };
      const round = await this.#recordRound(this.declaring(settings), extensionProbes);
      this.unknownRevision.push({ settings, ...round });
    }
    await repeatControls(this, first, answersIn(...this.invalid, ...this.unknownRevision));
    // A server that holds on to the first declaration it sees must not look as if it served nothing.
    await driver.disconnect();
  }

  async recordWithExtension(): Promise<void> {
    this.declared = await this.#recordRound(this.declaring(this.plan.settings.client));
    await this.#browse(this.declared);
    const answers = [...this.declared.answers].filter(([{ feature }]) => feature);
    if (answers.some(([, sent]) => !resultOf(sent))) {
      this.unknownMethod = await this.driver.request(UNKNOWN_METHOD);
      this.unknownMethod.isAuxiliary = this.unknownMethod.method === UNKNOWN_METHOD;
    }
  }

  /** Unless the checks file says what to declare. */
  async recordOptionalSettings(): Promise<void> {
    const { plan, values, settingsNodes, extensionProbes } = this;
    const settings = values.withOptionalSettings(settingsNodes, plan.settings.client);
    if (plan.checks?.clientSettings || canonical(settings) === canonical(plan.settings.client))
      return;
    const round = await this.#recordRound(this.declaring(settings), extensionProbes);
    this.optionalSettings = { settings, ...round };
  }

  async recordChangedRequests(): Promise<void> {
    const { plan, wants } = this;
    await this.driver.declare(this.declaring(plan.settings.client));
    const attempt = async (list: ProbeVariant[], probe: Probe, params: JsonObject) => {
      const sent = await this.send(probe, params);
      if (sent) list.push({ probe, sent });
    };
    for (const [probe, usual] of this.declared?.answers ?? []) {
      const { feature, params } = probe;
      if (feature) {
        for (const variant of this.#invalidParamsOf(probe)) {
          await attempt(this.invalidParams, probe, variant);
        }
        if (wants("ignores-unknown-fields")) {
          const _meta = { [UNRELATED_EXTENSION]: true };
          await attempt(this.unknownFields, probe, { ...params, [UNKNOWN_FIELD]: true, _meta });
        }
      }
      if (!probe.causes) await recordAttachmentTrials(this, probe, usual);
    }
    if (wants("serves-resource-metadata")) await this.#recordWithoutToken();
  }

  async recordChangedDeclarations(): Promise<void> {
    const { driver, plan, wants } = this;
    if (wants("no-carry-over") && !driver.revision.hasHandshake) {
      const { extensions = {} } = plan.capabilities;
      const forms = [this.declaring(), { capabilities: { ...plan.capabilities, extensions } }];
      for (const probe of this.probes.filter((each) => this.showsExtension(each))) {
        for (const declaration of probe.feature ? forms : forms.slice(0, 1)) {
          await driver.declare(this.declaring(plan.settings.client));
          const preceding = await this.send(probe);
          await driver.declare(declaration);
          const sent = await this.send(probe);
          if (sent) this.afterDeclared.push({ probe, sent, preceding });
        }
      }
    }
    if (wants("ignores-unknown-settings")) {
      const settings = { ...plan.settings.client, [UNKNOWN_FIELD]: { nested: [true] } };
      const { capabilities } = this.declaring(settings);
      this.unknownSettings = {
        settings,
        ...(await this.#recordRound({ capabilities }, this.extensionProbes)),
      };
    }
  }

  /** Whether the answer to a probe tells if the extension is active. */
  showsExtension(probe: Probe): boolean {
    const [without, within] = [this.undeclared[0], this.declared].map((round) =>
      summarizeAnswer(this.plan, round?.answers.get(probe)),
    );
    return without !== undefined && within !== undefined && without !== within;
  }

  /** None for a core request. */
  #invalidParamsOf({ feature, params }: Probe): JsonObject[] {
    if (!feature) return [];
    const { values } = this;
    const nodes = propertyAt([feature.definition.node], "params");
    // With a `_meta` that the schema may require, only the change makes a variant invalid.
    const { _meta: meta = {} } = asObject(values.examples.minimal(nodes));
    const valid = values.examples.fits(nodes, params) ? params : { ...params, _meta: meta };
    const variants = chooseInvalid(values.invalidVariants(nodes, valid), valid, MAX_INVALID_PARAMS);
    const given = values.invalidExamples(nodes, valid).filter(isJsonObject);
    // The envelope makes empty parameters look like none, which the request may allow.
    const mayOmit = !requiredBy([feature.definition.node]).includes("params");
    const isInvalid = (variant: JsonObject) =>
      !(mayOmit && Object.keys(variant).length === 0) &&
      ![variant, { ...variant, _meta: meta }].some((each) => values.examples.fits(nodes, each));
    return [...given, ...variants].map(({ _meta, ...variant }) => variant).filter(isInvalid);
  }

  async #recordRound(declaration: ClientDeclaration, probes = this.probes): Promise<ProbeRound> {
    await this.driver.declare(declaration);
    const negotiation = await this.driver.negotiate();
    const answers = new Map<Probe, SentRequest>();
    for (const probe of probes) {
      const sent = this.#isOffered(probe, negotiation) && (await this.send(probe));
      if (sent) answers.set(probe, sent);
    }
    return { negotiation, answers, browsed: new Map() };
  }

  async #browse({ answers, browsed }: ProbeRound): Promise<void> {
    const methods = this.plan.schema.attachments.flatMap(({ carrier }) =>
      carrier.objects ? carrier.methods : [],
    );
    for (const [{ method, causes }, sent] of answers) {
      // A refused handshake stands in for the answer.
      if (causes || sent.method !== method || !methods.includes(method)) continue;
      browsed.set(method, await browse(this.driver, sent));
    }
  }

  /** A core request goes only to a server that has its capability. */
  #isOffered(probe: Probe, negotiation: SentRequest): boolean {
    const core = CORE_REQUESTS.get(probe.method);
    if (core && !this.driver.revision.methods.has(probe.method)) return false;
    const offered = resultOf(negotiation)?.capabilities;
    const [needed] = Object.keys(core?.capabilities ?? {});
    const isListed = !offered || !needed || memberOf(offered, needed) !== undefined;
    if (isListed || probe.method === "tools/call") return true;
    const message = `\`${probe.method}\` was not sent, as the server has no \`${needed}\`.`;
    this.skipped.set(probe, notObserved(message));
    return false;
  }

  /** `without` names the definitions of values to leave out. */
  async send(
    probe: Probe,
    params = probe.params,
    without: string[] = [],
  ): Promise<SentRequest | undefined> {
    const { method, obstacle } = probe;
    const skip = (why: Observation) => void this.skipped.set(probe, why);
    if (obstacle) return skip(notObserved(obstacle));
    if (probe.needsTarget && !this.#targets.has(probe)) {
      const { targets, gaps } = await listTargets(this.driver, method);
      const [target] = targets;
      if (!target) {
        const [why = `\`${method}\` was not sent, as the server lists nothing to send it for.`] =
          gaps;
        return skip(notObserved(`${why} Give it \`params\` under \`methods\` in the checks file.`));
      }
      this.#targets.set(probe, target);
    }
    if (method !== "tools/call") {
      return this.driver.request(method, { ...params, ...this.#targets.get(probe) }, { without });
    }
    const call = await this.tools.prepare(probe.causes ?? HARMLESS_TOOL);
    // No server has to have a tool that causes a notification or a value.
    if ("outcome" in call) return skip(probe.causes ? { ...call, outcome: "not-observed" } : call);
    return this.driver.request(
      method,
      { ...params, ...call.params },
      { headers: call.headers, without },
    );
  }

  async #recordWithoutToken(): Promise<void> {
    const { target } = this.driver;
    if (target.transport !== "http") return;
    const names = Object.keys(target.headers);
    const headers = Object.fromEntries(names.map((name) => [name, null]));
    const challenge = await this.driver.request("tools/list", {}, { headers });
    Object.assign(challenge, { testsHttp: true, isAuxiliary: true });
    const header = challenge.headers?.["www-authenticate"] ?? "";
    const address = /\bresource_metadata="([^"]*)"/.exec(header)?.[1] ?? "";
    const metadataUrl = URL.canParse(address) ? new URL(address) : undefined;
    const metadata =
      metadataUrl?.origin === target.url.origin
        ? await this.driver.fetchDocument(metadataUrl, headers)
        : undefined;
    this.withoutToken = { challenge, metadataUrl, metadata };
  }
}
