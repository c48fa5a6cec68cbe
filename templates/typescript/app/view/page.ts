import {
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";

export function element<Element extends HTMLElement>(id: string): Element {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element with the id ${id}`);
  return found as Element;
}

/** Fills elements by their ids. Data is untrusted, so it enters the page as text, never as HTML. */
export function setText(texts: Record<string, string>): void {
  for (const [id, text] of Object.entries(texts)) element(id).textContent = text;
}

/** Takes the whole context, or the part of it that has changed. */
export function followHostStyle({ theme, styles }: McpUiHostContext = {}): void {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
}
