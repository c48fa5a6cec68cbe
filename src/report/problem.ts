import type { TextEdit } from "../base/text-edits.js";
import type { Severity } from "./finding.js";
import type { FindingMessage } from "./message.js";

/** A defect in a document, before a rule and a line number make it a finding. */
export interface Problem {
  /** An offset; `"document"` for what is missing from the document as a whole. */
  at: number | "document";
  message: FindingMessage;
  /**
   * What it shares with the rule's other problems that one decision settles, such as a misspelled
   * name. They become one finding, and are fixed all together or not at all.
   */
  cause?: string;
  /** Only where no other repair could be right. */
  fix?: TextEdit;
  /** For a case that is less certain or less harmful than the rule's usual one. */
  severity?: Exclude<Severity, "error">;
}
