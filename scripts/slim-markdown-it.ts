import type { Plugin } from "esbuild";

/**
 * What markdown-it gets in place of its imports. src/markdown/markup.ts leaves `linkify` off and
 * replaces the two functions that use mdurl and punycode, so nothing calls those three.
 */
const REPLACEMENTS: Record<string, string> = {
  "linkify-it": "export class LinkifyIt {}",
  mdurl: "export let parse, encode, decode, format;",
  "punycode.js": "export default {};",
  // With require(), the table of entities is unpacked only for a document that has one.
  entities: `export const decodeHTMLStrict = (text) => require("entities/decode").decodeHTMLStrict(text);`,
};

/** Most commands load the Markdown parser, so what it loads counts towards their start-up. */
export const slimMarkdownIt: Plugin = {
  name: "slim-markdown-it",
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(REPLACEMENTS).join("|")})$`);
    bundler.onResolve({ filter }, ({ path, importer, resolveDir }) =>
      /node_modules[\\/]markdown-it[\\/]/.test(importer)
        ? { path, namespace: "slim", pluginData: resolveDir }
        : undefined,
    );
    bundler.onLoad({ filter, namespace: "slim" }, ({ path, pluginData }) => ({
      contents: REPLACEMENTS[path],
      resolveDir: pluginData,
    }));
  },
};
