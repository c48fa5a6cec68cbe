import { defineMessages } from "../../report/message.js";
import type { RuleInfo } from "../../report/rule.js";
import { checksExample } from "../rule.js";
import { SOURCES } from "../sources.js";

const VALID = checksExample("A server MUST answer every request.");

export const checksInvalidMessages = defineMessages({
  unreadable: ({ reason }: { reason: string }) => ({
    message: reason,
    hint: "Correct it, or `verify` will refuse the file.",
  }),
});

export const checksInvalid: RuleInfo = {
  id: "checks-invalid",
  severity: "error",
  summary: "The checks file cannot be read.",
  reason: "`verify` refuses it, so nobody can test an implementation with it.",
  source: SOURCES.conformance,
  example: { language: "yaml", bad: VALID.replace("generic", "generics"), good: VALID },
};
