import type { RuleInfo } from "../../report/rule.js";
import type { FileRule, SchemaRule, SpecRule, TraceRule } from "../rule.js";
import { inCodeBlocks } from "../schema-under-check.js";
import { appsMetaPlacement } from "./apps-meta-placement.js";
import { bcp14Missing } from "./bcp14-missing.js";
import { checksInvalid } from "./checks-invalid.js";
import { compatibilityMissing } from "./compatibility-missing.js";
import { deadAnchor } from "./dead-anchor.js";
import { deadLink } from "./dead-link.js";
import { deadReference } from "./dead-reference.js";
import { declarationDrift } from "./declaration-drift.js";
import { errorCodeMeaning } from "./error-code-meaning.js";
import { errorCodeRange } from "./error-code-range.js";
import { errorCodeStale } from "./error-code-stale.js";
import { exampleFileInvalid } from "./example-file-invalid.js";
import { exampleFileUnread } from "./example-file-unread.js";
import { exampleFolderUnknown } from "./example-folder-unknown.js";
import { exampleInvalid } from "./example-invalid.js";
import { exampleRevision } from "./example-revision.js";
import { exampleTableMismatch } from "./example-table-mismatch.js";
import { fallbackMissing } from "./fallback-missing.js";
import { fenceUnclosed } from "./fence-unclosed.js";
import { fieldMismatch } from "./field-mismatch.js";
import { identifierFormat } from "./identifier-format.js";
import { identifierMismatch } from "./identifier-mismatch.js";
import { identifierMissing } from "./identifier-missing.js";
import { jsonSyntax } from "./json-syntax.js";
import { jsonrpcShape } from "./jsonrpc-shape.js";
import { keywordCase } from "./keyword-case.js";
import { keywordInformative } from "./keyword-informative.js";
import { keywordLowercase } from "./keyword-lowercase.js";
import { keywordSplit } from "./keyword-split.js";
import { keywordUnknown } from "./keyword-unknown.js";
import { listenAddition } from "./listen-addition.js";
import { markerBroken } from "./marker-broken.js";
import { memberOutsideMeta } from "./member-outside-meta.js";
import { metaKeyFormat } from "./meta-key-format.js";
import { metaKeyPrefix } from "./meta-key-prefix.js";
import { methodMismatch } from "./method-mismatch.js";
import { methodPattern } from "./method-pattern.js";
import { nameUnavailable } from "./name-unavailable.js";
import { negotiationPlacement } from "./negotiation-placement.js";
import { negotiationRevision } from "./negotiation-revision.js";
import { placeholder } from "./placeholder.js";
import { prefixOrder } from "./prefix-order.js";
import { refusalCode } from "./refusal-code.js";
import { requestEnvelope } from "./request-envelope.js";
import { requirementUntraced } from "./requirement-untraced.js";
import { requirementsMissing } from "./requirements-missing.js";
import { reservedPrefix } from "./reserved-prefix.js";
import { revisionUnknown } from "./revision-unknown.js";
import { rowStale } from "./row-stale.js";
import { schemaAcceptsAnything } from "./schema-accepts-anything.js";
import { schemaAcceptsNothing } from "./schema-accepts-nothing.js";
import { schemaClosedObject } from "./schema-closed-object.js";
import { schemaDeclaration } from "./schema-declaration.js";
import { schemaInvalid } from "./schema-invalid.js";
import { schemaKeywordIdle } from "./schema-keyword-idle.js";
import { schemaKeywordUnknown } from "./schema-keyword-unknown.js";
import { schemaRequiredUnknown } from "./schema-required-unknown.js";
import { schemaSampleInvalid } from "./schema-sample-invalid.js";
import { schemaStale } from "./schema-stale.js";
import { sectionNumber } from "./section-number.js";
import { sectionRepeated } from "./section-repeated.js";
import { securityMissing } from "./security-missing.js";
import { sepExtensionsTrack } from "./sep-extensions-track.js";
import { sepFileName } from "./sep-file-name.js";
import { sepHeader } from "./sep-header.js";
import { sepSections } from "./sep-sections.js";
import { sepStatus } from "./sep-status.js";
import { sepTitle } from "./sep-title.js";
import { settingsNotObject } from "./settings-not-object.js";
import { specSchemaMismatch } from "./spec-schema-mismatch.js";
import { toolName } from "./tool-name.js";
import { typescriptSyntax } from "./typescript-syntax.js";
import { unknownRule } from "./unknown-rule.js";

export const specRules: ReadonlyArray<SpecRule | FileRule> = [
  keywordCase,
  keywordSplit,
  keywordUnknown,
  keywordLowercase,
  keywordInformative,
  bcp14Missing,
  requirementsMissing,
  identifierMissing,
  identifierFormat,
  identifierMismatch,
  metaKeyFormat,
  metaKeyPrefix,
  prefixOrder,
  reservedPrefix,
  methodMismatch,
  methodPattern,
  nameUnavailable,
  listenAddition,
  fieldMismatch,
  jsonSyntax,
  typescriptSyntax,
  jsonrpcShape,
  requestEnvelope,
  toolName,
  appsMetaPlacement,
  exampleRevision,
  exampleTableMismatch,
  errorCodeRange,
  errorCodeStale,
  errorCodeMeaning,
  refusalCode,
  revisionUnknown,
  negotiationRevision,
  negotiationPlacement,
  settingsNotObject,
  fallbackMissing,
  securityMissing,
  compatibilityMissing,
  placeholder,
  deadAnchor,
  deadLink,
  deadReference,
  sectionNumber,
  sectionRepeated,
  fenceUnclosed,
  markerBroken,
  sepFileName,
  sepTitle,
  sepHeader,
  sepStatus,
  sepSections,
  sepExtensionsTrack,
  exampleInvalid,
  specSchemaMismatch,
  declarationDrift,
];

/** They hold for any JSON Schema, and not only for an extension's. */
const anySchemaRules = [
  schemaInvalid,
  schemaSampleInvalid,
  schemaAcceptsNothing,
  schemaAcceptsAnything,
  schemaKeywordUnknown,
  schemaKeywordIdle,
  schemaRequiredUnknown,
];

export const schemaLintRules: readonly SchemaRule[] = [
  ...anySchemaRules,
  schemaDeclaration,
  schemaClosedObject,
  memberOutsideMeta,
];

export const blockRules: readonly SpecRule[] = anySchemaRules.map(inCodeBlocks);

export const traceRules: readonly TraceRule[] = [requirementUntraced, rowStale];

export const exampleFileRules: readonly RuleInfo[] = [
  exampleFileInvalid,
  exampleFolderUnknown,
  exampleFileUnread,
];

export const lintRules: readonly RuleInfo[] = [
  ...specRules,
  ...schemaLintRules,
  schemaStale,
  ...exampleFileRules,
  ...traceRules,
  checksInvalid,
  unknownRule,
];
