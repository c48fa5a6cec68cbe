/** The documents that rules cite. */

const CORE = "https://modelcontextprotocol.io/specification/2026-07-28";
const REPOSITORY = "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main";

const extensions = (section: string) => ({
  title: `SEP-2133: ${section}`,
  url: `${REPOSITORY}/seps/2133-extensions.md#${section.toLowerCase().replaceAll(" ", "-")}`,
});

export const SOURCES = {
  keywords: { title: "RFC 2119", url: "https://www.rfc-editor.org/rfc/rfc2119" },
  capitals: {
    title: "RFC 8174, section 2",
    url: "https://www.rfc-editor.org/rfc/rfc8174#section-2",
  },
  conformance: {
    title: "SEP-2484",
    url: "https://github.com/modelcontextprotocol/modelcontextprotocol/pull/2484",
  },
  json: { title: "RFC 8259", url: "https://www.rfc-editor.org/rfc/rfc8259" },
  fences: {
    title: "CommonMark: Fenced code blocks",
    url: "https://spec.commonmark.org/0.31.2/#fenced-code-blocks",
  },
  links: {
    title: "CommonMark: Link reference definitions",
    url: "https://spec.commonmark.org/0.31.2/#link-reference-definitions",
  },
  crossReferences: {
    title: "RFC 7322: RFC Style Guide",
    url: "https://www.rfc-editor.org/rfc/rfc7322",
  },
  changes: { title: "MCP 2026-07-28: Key Changes", url: `${CORE}/changelog` },
  fragments: {
    title: "RFC 3986, section 3.5",
    url: "https://www.rfc-editor.org/rfc/rfc3986#section-3.5",
  },
  messages: { title: "MCP 2026-07-28: Messages", url: `${CORE}/basic/index#messages` },
  errorCodes: { title: "MCP 2026-07-28: Error Codes", url: `${CORE}/basic/index#error-codes` },
  meta: { title: "MCP 2026-07-28: General fields", url: `${CORE}/basic/index#general-fields` },
  schemas: {
    title: "MCP 2026-07-28: JSON Schema Usage",
    url: `${CORE}/basic/index#json-schema-usage`,
  },
  versioning: {
    title: "MCP 2026-07-28: Versioning and Compatibility",
    url: `${CORE}/basic/versioning`,
  },
  negotiation: {
    title: "MCP 2026-07-28: Extension Negotiation",
    url: `${CORE}/basic/versioning#extension-negotiation`,
  },
  definition: extensions("Definition"),
  language: extensions("Official Extensions"),
  creation: extensions("Creation"),
  compatibility: extensions("Backward Compatibility"),
  security: extensions("Security Implications"),
  sepFormat: {
    title: "SEP Guidelines: SEP Format",
    url: "https://modelcontextprotocol.io/community/sep-guidelines#sep-format",
  },
  sepTemplate: { title: "MCP's SEP template", url: `${REPOSITORY}/seps/TEMPLATE.md` },
  sepRenderer: { title: "MCP's SEP renderer", url: `${REPOSITORY}/scripts/render-seps.ts` },
};
