import { COMMON_FIELDS, OFFICIAL_KEYS, OFFICIAL_METHODS } from "../../mcp/names.js";

/** With a prefix or a slash, as `com.example/trace`, or with an inner capital, as `depotFilter`. */
const SHAPED_NAME = /^[a-z][\w.-]*(?:\/[\w.-]*\w)+$|^[a-z][a-z\d]*[A-Z]\w*$/;
/** The path in `POST /v1/tasks/{id}` up to its first parameter, or a well-known one. */
const HTTP_PATH = /^(?:(?:GET|POST|PUT|PATCH|DELETE) \/|\/\.(?=well-known\/))([\w.:/-]*\w)/;
export const MEDIA_TYPE = /^(?:application|text|image|audio|video|font|multipart)\//;
export const FILE_NAME = /\.(?:mdx?|json|[jt]s|py|ya?ml|html|txt)$/;

/** The name in a code span, if only its shape says that peers send it. */
export function shapedNameIn(code: string): string | undefined {
  const name = code.replace(/^(?:[\w$]+\.)+(?=\w+$)/, "");
  return isShapedLikeWireName(name) ? name : HTTP_PATH.exec(code)?.[1];
}

/** Whether a code span holds what can only be a name on the wire. MCP's own are not the spec's to lose. */
export function isShapedLikeWireName(code: string): boolean {
  if (!SHAPED_NAME.test(code) || FILE_NAME.test(code) || MEDIA_TYPE.test(code)) return false;
  return ![OFFICIAL_METHODS, OFFICIAL_KEYS, COMMON_FIELDS].some((set) => set.has(code));
}
