import { basename } from "node:path";
import { digestOf } from "../../base/digest.js";
import type { Source } from "../../base/source.js";
import { readRevision } from "../../extension/revision-setting.js";
import type { TestPlan } from "../plan.js";

/** What an implementation was tested against. It names no folder, since reports get published. */
export interface TestBasis {
  extension: string;
  /** `draft` or a release's date, where the path of the schema or the checks has it. */
  version?: string;
  /** The extension's `revision` setting. */
  revision: string;
  checks?: FileVersion;
  schema?: FileVersion;
}

interface FileVersion {
  name: string;
  digest: string;
}

const VERSION_FOLDER = /^(?:draft|\d{4}-\d{2}-\d{2})$/;

export function basisOf({ identifier, extension, checks }: TestPlan): TestBasis {
  const { schema: files = [] } = extension.files;
  const [schema, ...others] = files;
  // The path in the checks file comes first, since it stays the same in a copy of the file.
  const folders = [[checks?.schema].flat()[0], checks?.source.name, schema?.name].map(
    (path) => path?.split(/[/\\]/).at(-2) ?? "",
  );
  return {
    extension: identifier,
    version: folders.find((folder) => VERSION_FOLDER.test(folder)),
    revision: readRevision(extension).value,
    checks: checks && fileVersionOf(checks.source),
    schema: schema && fileVersionOf(schema, others),
  };
}

function fileVersionOf(main: Source, others: readonly Source[] = []): FileVersion {
  const files = [main, ...others];
  const text = files.map((file) => file.text).join("\0");
  return {
    name: files.map(({ name }) => basename(name)).join(", "),
    digest: digestOf(text.replaceAll("\r\n", "\n")),
  };
}

export function describeTestBasis({ version, revision, checks, schema }: TestBasis): string {
  const files = [checks, schema].flatMap((file) => (file ? `${file.name} (${file.digest})` : []));
  const spec = version ? `${version}, revision ${revision}` : `revision ${revision}`;
  return `Spec: ${spec}. Tested against ${files.join(" and ")}.`;
}
