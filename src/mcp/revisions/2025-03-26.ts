import { revision as previous } from "./2024-11-05.js";
import { revise } from "./revision.js";

export const revision = revise(previous, {
  date: "2025-03-26",
  onlyAddsShapes: true,
  allowsBatches: true,
  http: { ...previous.http, hasSessions: true, resumesStreams: true },
  adds: { capabilities: ["completions"] },
});
