import { finished } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import type { JsonValue } from "../../base/json.js";
import { asObject } from "../../schema/example.js";
import { DATA_KINDS } from "../features.js";
import type { Program } from "../host.js";
import type { ServerData } from "../mock/samples.js";
import { parseMessage } from "../wire/message.js";
import { LIMITS, MIB } from "./limits.js";

/** Something that the client says it handed to the application. */
export interface Delivery extends Pick<ServerData, "kind" | "name"> {
  /** The core object that it was on. */
  on?: JsonValue;
  value: JsonValue;
}

export interface ClientOutput {
  isActive: boolean;
  deliveries: Delivery[];
  /** The end of what else it printed. */
  tail: string;
}

const TAIL_LENGTH = 2000;
/** A child of the client may keep its pipes open. */
const DRAIN_MS = 1000;

/** Collects a client's output. The function that it returns waits for the rest, and reads it. */
export function watchOutput(program: Program, onLimit: (description: string) => void) {
  let bytes = 0;
  const collect = (stream: Program["stdout"]) => {
    const chunks: Buffer[] = [];
    stream.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= LIMITS.printedBytes) chunks.push(chunk);
      else onLimit(`printed more than ${LIMITS.printedBytes / MIB} MiB`);
    });
    const ended = finished(stream).catch(() => {});
    return async () => {
      await Promise.race([ended, delay(DRAIN_MS, undefined, { ref: false })]);
      return Buffer.concat(chunks).toString();
    };
  };
  const readers = [collect(program.stdout), collect(program.stderr)];
  return async (): Promise<ClientOutput> => {
    const [stdout = "", stderr = ""] = await Promise.all(readers.map((read) => read()));
    return readOutput(stdout, stderr);
  };
}

function readOutput(stdout: string, stderr: string): ClientOutput {
  const deliveries: Delivery[] = [];
  let isActive = false;
  const rest = stdout.replace(/^[ \t\uFEFF]*\{.*"(?:active|value)".*\r?\n?/gm, (line) => {
    const report = asObject(parseMessage(line.trim()));
    const { active, on, value = null } = report;
    isActive ||= active === true;
    const kind = DATA_KINDS.find((each) => typeof report[each] === "string");
    if (kind && value !== null)
      deliveries.push({ kind, name: String(report[kind]), on: on ?? undefined, value });
    return kind || typeof active === "boolean" ? "" : line;
  });
  const tail = [rest, stderr].map((text) => text.slice(-TAIL_LENGTH).trim());
  return { isActive, deliveries, tail: tail.filter(Boolean).join("\n") };
}
