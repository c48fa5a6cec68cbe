import { availableParallelism } from "node:os";
import type { Program, VerifyHost } from "../host.js";

const MAX_WAITING = 4;

/** Keeps some processes of one command started, so that a new session need not wait for one. */
export class PrestartedServers {
  readonly #waiting: Program[] = [];
  readonly #size = Math.min(MAX_WAITING, availableParallelism());

  constructor(private readonly host: VerifyHost) {}

  readonly launch: VerifyHost["launch"] = (command) => {
    const next = this.#waiting.shift() ?? this.host.launch(command);
    while (this.#waiting.length < this.#size) this.#waiting.push(this.host.launch(command));
    return next;
  };

  async close(): Promise<void> {
    await Promise.all(this.#waiting.splice(0).map((program) => program.stop()));
  }
}
