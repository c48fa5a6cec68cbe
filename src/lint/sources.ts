import { NEWEST_REVISION } from "../mcp/revisions/index.js";
import type { PageName } from "../mcp/revisions/revision.js";

/** The documents that rules cite. */

const REPOSITORY = "https://github.com/modelcontextprotocol/modelcontextprotocol/blob/main";

function core(page: PageName) {
  const { date, pages } = NEWEST_REVISION;
  const { title = "Specification", path = "" } = pages?.[page] ?? {};
  return {
    title: `MCP ${date}: ${title}`,
    url: `https://modelcontextprotocol.io/specification/${date}/${path}`,
  };
}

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
  portability: {
    title: "SEP-3371 (a draft)",
    url: "https://github.com/modelcontextprotocol/modelcontextprotocol/pull/3371",
  },
  typescript: {
    title: "TypeScript Handbook: Object Types",
    url: "https://www.typescriptlang.org/docs/handbook/2/objects.html",
  },
  apps: {
    title: "SEP-1865: MCP Apps",
    url: `${REPOSITORY}/seps/1865-mcp-apps-interactive-user-interfaces-for-mcp.md`,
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
  changes: core("changes"),
  fragments: {
    title: "RFC 3986, section 3.5",
    url: "https://www.rfc-editor.org/rfc/rfc3986#section-3.5",
  },
  messages: core("messages"),
  errorCodes: core("errorCodes"),
  meta: core("meta"),
  schemas: core("schemas"),
  toolNames: core("toolNames"),
  versioning: core("versioning"),
  negotiation: core("negotiation"),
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
