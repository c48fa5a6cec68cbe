import { ifReadable } from "../../base/errors.js";
import { hasKeyword } from "../../extension/prose/keywords.js";
import { Spec } from "../../lint/spec.js";
import { identifierProblem } from "../../mcp/identifier.js";
import { OFFICIAL_EXTENSIONS } from "../../mcp/names.js";
import { isSpecPath } from "../../project/spec-paths.js";
import { type RepositoryFiles, targetOf } from "./repository-files.js";

const HOUSEKEEPING =
  /(?:^|\/)(?:CHANGELOG|CONTRIBUTING|LICENSE|MAINTAINERS|GOVERNANCE|CODE_OF_CONDUCT|SECURITY|TEMPLATE|AGENTS|CLAUDE|SKILL|RELEASES)\.md$/;

/** A repository's documents, as `lint` reads them. One is parsed only if its text leaves a doubt. */
export class Documents {
  private readonly specs = new Map<string, Spec>();

  constructor(readonly repository: RepositoryFiles) {}

  /** The latest version of each that might be a spec. */
  get paths(): string[] {
    return this.repository.latest.filter((path) => isSpecPath(path) && !HOUSEKEEPING.test(path));
  }

  textOf(path: string): string {
    return this.repository.read(path).text;
  }

  read(path: string): Spec {
    const known = this.specs.get(path);
    if (known) return known;
    const [parsed] = ifReadable(() => new Spec(this.textOf(path), { file: path }));
    if (!parsed) this.repository.unread.add(path);
    const spec = parsed ?? new Spec("", { file: path });
    this.specs.set(path, spec);
    return spec;
  }

  hasRequirements(path: string): boolean {
    return hasKeyword(this.textOf(path)) && this.read(path).hasRequirements;
  }

  /** The identifier that it declares, or else that its examples negotiate and its prose names. */
  identifierOf(path: string): string | undefined {
    if (!/extension|\bMCP\b/i.test(this.textOf(path))) return undefined;
    const { identifier, declaredIdentifier, statesIdentifier } = this.read(path);
    if (identifier === undefined || identifierProblem(identifier)) return undefined;
    // Examples also negotiate the extensions that this one builds on.
    const isBorrowed = declaredIdentifier === undefined && OFFICIAL_EXTENSIONS.has(identifier);
    return statesIdentifier && !isBorrowed ? identifier : undefined;
  }

  /** Of several files of one spec. A declaration in any of them goes first. */
  identifierOfAll(paths: readonly string[]): string | undefined {
    const naming = paths.filter((path) => this.identifierOf(path));
    const path = naming.find((each) => this.read(each).declaredIdentifier) ?? naming[0];
    return path && this.identifierOf(path);
  }

  /** The files that it links to. A site's links leave out the file's extension. */
  linksOf(path: string): Set<string> {
    const { prose, targets } = this.read(path).document;
    return new Set(
      [...prose.flatMap(({ links }) => links), ...targets]
        .map(({ href }) => targetOf(path, href))
        .flatMap((target) => [target, `${target}.md`, `${target}.mdx`]),
    );
  }
}

export function isIndex(path: string): boolean {
  return /(?:^|\/)(?:index|readme)\.\w+$/i.test(path);
}
