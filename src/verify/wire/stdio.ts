import { isUtf8 } from "node:buffer";
import { setTimeout as delay } from "node:timers/promises";
import type { JsonObject } from "../../base/json.js";
import type { Program } from "../host.js";
import { Connection, type ConnectionOptions } from "./connection.js";
import type { Exchange } from "./exchange.js";
import { MESSAGE_TOO_LARGE } from "./limits.js";
import { LineReader } from "./lines.js";
import { OutputTail } from "./output-tail.js";

/** A child may hold the pipes open after the server has ended. */
const DRAIN_MS = 200;

/** One server process, with a message on each line. */
export class StdioConnection extends Connection {
  readonly #output = new OutputTail();
  readonly #lines = new LineReader();
  #isStarting = true;
  #isClosing = false;

  constructor(
    private readonly program: Program,
    options: ConnectionOptions,
  ) {
    super(options);
    const { stdout, stderr, ended } = program;
    stdout.on("data", (chunk: Buffer) => this.#read(chunk));
    stderr.on("data", (chunk: Buffer) => this.#output.add(chunk));
    const drained = Promise.all(
      [stdout, stderr].map((stream) => new Promise((resolve) => stream.on("close", resolve))),
    );
    ended.then(async ({ description }) => {
      if (this.#isClosing) return;
      await Promise.race([drained, delay(DRAIN_MS)]);
      this.breakOff(description);
    });
  }

  /** The first answer includes the program's start. */
  protected override get timeoutMs(): number {
    return super.timeoutMs * (this.#isStarting ? 2 : 1);
  }

  get lastOutput(): string {
    return this.#output.text;
  }

  protected async transmit(message: JsonObject): Promise<void> {
    this.program.stdin.write(`${JSON.stringify(message)}\n`);
  }

  protected withdraw(exchange: Exchange): Promise<void> {
    return this.sendCancellation(exchange);
  }

  /** Its one channel is always open. */
  async openSessionStream(): Promise<void> {}

  protected isListening(): boolean {
    return true;
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.program.stop();
    this.hangUp();
  }

  #read(chunk: Buffer): void {
    if (!this.admits(chunk)) {
      this.program.stdout.pause();
      return;
    }
    for (const line of this.#lines.read(chunk)) {
      if (this.isBroken) return;
      if (line) this.#takeLine(line);
      else this.breakOff(MESSAGE_TOO_LARGE);
    }
  }

  #takeLine(line: Buffer): void {
    const text = line.toString();
    if (!isUtf8(line)) {
      this.latest?.faults.push({
        message: "The server sent text that is not UTF-8.",
        content: text,
      });
    }
    if (!text.startsWith("{")) this.#output.add(Buffer.from(`${text}\n`));
    this.receive(text);
    if (this.latest?.response) this.#isStarting = false;
  }
}
