import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";

const APPS = "@modelcontextprotocol/ext-apps";

/** The SDK's `App` answers the host's teardown with an error, unless the view has a handler for it. */
const APPS_WITH_TEARDOWN = `
  import { App as Base } from "${APPS}";
  export * from "${APPS}";
  export class App extends Base {
    connect(...args) {
      this.onteardown ??= async () => ({});
      return super.connect(...args);
    }
  }`;

const answerTeardown: Plugin = {
  name: "answer-teardown",
  setup({ onResolve, onLoad }) {
    const namespace = "with-teardown";
    onResolve({ filter: new RegExp(`^${APPS}$`), namespace: "file" }, ({ resolveDir }) => ({
      path: APPS,
      namespace,
      pluginData: resolveDir,
    }));
    onLoad({ filter: /./, namespace }, ({ pluginData }) => ({
      contents: APPS_WITH_TEARDOWN,
      resolveDir: pluginData,
    }));
  },
};

/** Makes one document of a folder's index.html, style.css and main.ts. A view can load no file of its own. */
export async function bundlePage(folder: URL): Promise<string> {
  const [page, style, script] = await Promise.all([
    // Unlike `readFile`, the decoder drops a byte order mark, which would end the head.
    readFile(new URL("index.html", folder)).then((bytes) => new TextDecoder().decode(bytes)),
    bundle(new URL("style.css", folder)),
    bundle(new URL("main.ts", folder)),
  ]);
  // esbuild escapes "</script". After "<!--", a browser could still miss the end of the script.
  const inlineScript = script.replaceAll("<!--", "\\x3C!--");
  const inlined = `<style>${style}</style><script type="module">${inlineScript}</script>`;
  if (!page.includes("</head>"))
    throw new Error(`${folder}index.html must be UTF-8, and have a </head>`);
  // As a string, the replacement would have its "$" patterns expanded.
  return page.replace("</head>", () => `${inlined}</head>`);
}

async function bundle(entry: URL): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    plugins: [answerTeardown],
    format: "esm",
    minify: true,
    write: false,
    logLevel: "silent",
  });
  return outputFiles.map(({ text }) => text).join("");
}
