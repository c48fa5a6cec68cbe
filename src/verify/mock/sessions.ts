import { randomUUID } from "node:crypto";
import { digestOf } from "../../base/digest.js";
import { asObject } from "../../schema/example.js";
import { SESSION_HEADER } from "../wire/headers.js";
import { isRequest, type MessageFault, type MockExchange, malformed } from "./exchange.js";
import { MOCK_LIMITS } from "./limits.js";

const NOT_INITIALIZED: MessageFault = {
  text: "The client made a request without having sent `notifications/initialized`.",
};

/** What follows one `initialize`. */
export class MockSession {
  readonly id = randomUUID();
  readonly #requestIds = new Set<string>();
  #isInitialized = false;
  #firstEarly: MockExchange | undefined;

  constructor(readonly opening: MockExchange) {
    // Unless the client goes on, it has only probed for the revision that it asked for.
    opening.isOtherRevision = opening.params.protocolVersion !== opening.revision.date;
    this.#recallId(opening);
  }

  enter(exchange: MockExchange): void {
    this.opening.isOtherRevision = false;
    if (exchange.method === "notifications/initialized") {
      this.#isInitialized = true;
      // Over HTTP, a request can overtake it.
      const early = this.#firstEarly;
      if (early) early.faults = early.faults.filter((fault) => fault !== NOT_INITIALIZED);
    }
    if (!isRequest(exchange)) return;
    this.#recallId(exchange);
    if (this.#isInitialized || this.#firstEarly || exchange.method === "ping") return;
    this.#firstEarly = exchange;
    exchange.faults.push(NOT_INITIALIZED);
  }

  #recallId({ message, faults }: MockExchange): void {
    const id = JSON.stringify(asObject(message).id);
    // An id can be as long as a message.
    const digest = digestOf(id);
    if (this.#requestIds.has(digest)) {
      faults.push({ text: `The id ${id} appears twice in one session.` });
    }
    this.#requestIds.add(digest);
    dropOldest(this.#requestIds, MOCK_LIMITS.requestIds);
  }
}

export class MockSessions {
  /** By id. The one that was used last comes last. */
  readonly #all = new Map<string, MockSession>();

  get latest(): MockSession | undefined {
    return [...this.#all.values()].at(-1);
  }

  namedBy({ headers }: Pick<MockExchange, "headers">): MockSession | undefined {
    return this.#all.get(String(headers[SESSION_HEADER]));
  }

  open(opening: MockExchange): MockSession {
    return this.#use(new MockSession(opening));
  }

  end({ id }: MockSession): void {
    this.#all.delete(id);
  }

  /** The session whose declaration holds for a message. Where none is named, that is the latest. */
  enter(exchange: MockExchange, isHttp: boolean): MockSession | undefined {
    const { method, headers, faults } = exchange;
    const own = isHttp ? this.namedBy(exchange) : this.latest;
    if (own) {
      this.#use(own).enter(exchange);
    } else if (headers[SESSION_HEADER] !== undefined) {
      faults.push(malformed(`\`${method}\` names a session that has ended or never began.`, 404));
    } else if (this.latest) {
      faults.push(malformed(`\`${method}\` lacks the \`${SESSION_HEADER}\` header.`));
    } else if (method !== "ping") {
      faults.push(malformed(`\`${method}\` came before \`initialize\`.`));
    }
    return own ?? this.latest;
  }

  #use(session: MockSession): MockSession {
    this.end(session);
    this.#all.set(session.id, session);
    dropOldest(this.#all, MOCK_LIMITS.sessions);
    return session;
  }
}

function dropOldest(entries: Set<string> | Map<string, unknown>, limit: number): void {
  const [oldest] = entries.keys();
  if (oldest !== undefined && entries.size > limit) entries.delete(oldest);
}
