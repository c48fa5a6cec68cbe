export interface Template {
  /** Shown beside the name when the user chooses. */
  summary: string;
  /** The template makes sense only for a mandatory extension, for this reason. */
  mandatoryBecause?: string;
}

/** Each but `basic` is a folder of the same name in templates/, laid over templates/base. */
export const TEMPLATES = {
  basic: { summary: "Settings, a request, a notification and _meta on tool results" },
  tasks: { summary: "Builds on Tasks: a long-running tool with progress and cancellation" },
  app: { summary: "Builds on MCP Apps: a tool with a view, and a page to preview it" },
  auth: {
    summary: "Behind bearer tokens: client credentials and enterprise-managed authorization",
    mandatoryBecause: "its server serves only authorized clients that declare the extension",
  },
} satisfies Record<string, Template>;

export type TemplateName = keyof typeof TEMPLATES;

export const TEMPLATE_NAMES = Object.keys(TEMPLATES) as TemplateName[];
