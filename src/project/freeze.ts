import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { readByteText } from "../base/byte-text.js";
import { decodeFragment } from "../base/decode-fragment.js";
import { refuseLargeFile } from "../base/disk.js";
import type { Edits } from "../base/edits.js";
import { InputError, inFile } from "../base/errors.js";
import { findRepositoryRoot, isWithin } from "../base/paths.js";
import type { TextEdit } from "../base/text-edits.js";
import { readFields } from "../extension/document/header.js";
import { mapReferences, referencesIn } from "../extension/references.js";
import { moveDestination, relink, splitDestination } from "../markdown/edit/links.js";
import { rewrite } from "../markdown/edit/rewrite.js";
import type { Document } from "../markdown/model.js";
import { parseDocument } from "../markdown/parse.js";
import { type ReferenceKind, type ReleaseScope, releaseScopeOf } from "./freeze-scope.js";
import { DRAFT, type Version } from "./layout.js";
import type { Project } from "./project.js";
import { isSpecPath } from "./spec-paths.js";

/**
 * Copies the draft byte for byte but for its links, with the files beside it that the spec and schema refer to.
 * A symbolic link becomes a copy of its target, which could otherwise change later.
 */
export function freezeDraft(project: Project, edits: Edits, date: Version): void {
  new Freezer(edits, date, releaseScopeOf(project, date)).freezeAll();
}

class Freezer {
  private readonly root: string;
  /** No link may lead out of this folder: what it leads to would be published. */
  private readonly boundary: string;
  /** Grows while it is gone through, by the hidden files that others refer to. */
  private readonly files = new Set<string>();

  constructor(
    private readonly edits: Edits,
    private readonly date: Version,
    private readonly scope: ReleaseScope,
  ) {
    this.root = edits.root;
    this.boundary = realpathSync(findRepositoryRoot(this.root) ?? this.root);
  }

  freezeAll(): void {
    for (const path of [...this.scope.roots, ...this.scope.examples.keys()]) this.collect(path, []);
    for (const path of this.files) {
      const { size, mode } = statSync(join(this.root, path));
      refuseLargeFile(path, size);
      const bytes = inFile(path, () => this.freeze(path, readFileSync(join(this.root, path))));
      const frozen = this.dated(path);
      // The extensions of an adopted repository can share a dated folder.
      if (this.edits.differsFrom(frozen, bytes)) {
        throw new InputError(
          `Cannot freeze ${path}: another file has its place in the release, ${frozen}. Rename it, or release this extension under another date.`,
        );
      }
      this.edits.write(frozen, bytes, mode & 0o777);
    }
  }

  /** `folders` has the real paths of the folders that lead to `path`. */
  private collect(path: string, folders: readonly string[]): void {
    const refuse = (problem: string) => new InputError(`Cannot freeze ${path}: ${problem}`);
    if (!existsSync(join(this.root, path))) {
      throw refuse("it is a link that leads nowhere. Fix it or remove it.");
    }
    const real = realpathSync(join(this.root, path));
    if (!isWithin(this.boundary, real)) {
      throw refuse(`it is a link to ${real}, outside the project. Replace it with a copy.`);
    }
    const stats = statSync(real);
    if (stats.isFile()) {
      this.files.add(path);
      return;
    }
    if (!stats.isDirectory()) throw refuse("it is neither a file nor a folder. Remove it.");
    if (folders.some((folder) => isWithin(real, folder))) {
      throw refuse("it is a link to a folder that holds it. Remove it.");
    }
    for (const entry of readdirSync(real, { withFileTypes: true })) {
      // Editors and operating systems leave hidden files behind.
      const isHidden = entry.isDirectory() ? entry.name === ".git" : entry.name.startsWith(".");
      if (!isHidden) this.collect(`${path}/${entry.name}`, [...folders, real]);
    }
  }

  private freeze(path: string, bytes: Buffer): Buffer {
    const file = (isSpecPath(path) || /\.(?:json|ts)$/.test(path)) && readByteText(bytes);
    // In an example, `$ref` is data.
    if (!file || this.scope.examples.has(path)) return bytes;
    if (path.endsWith(".ts")) {
      // An import is tried under several names. What TypeScript takes from elsewhere stays there.
      for (const module of referencesIn({ name: path, text: file.text })) {
        this.follow(path, module, "link", true);
      }
      return bytes;
    }
    if (!isSpecPath(path)) {
      const text = mapReferences(file.text, (reference) => this.dateReference(path, reference));
      return text === file.text ? bytes : file.encode(text);
    }
    const document = parseDocument(file.text);
    for (const destination of document.embedded) this.follow(path, destination, "embedded");
    const links = relink(document, (destination) => {
      this.follow(path, destination, "link");
      return this.dateLink(path, destination);
    });
    return file.encode(rewrite(document, [...links, ...dateRelease(document, this.date)]));
  }

  /** A reference has to work from the release as it is, unless it joins two of the listed files. */
  private dateReference(from: string, reference: string): string {
    this.follow(from, reference, "reference");
    const dated = reference.startsWith("/") ? reference : this.dateLink(from, reference);
    if (dated === reference) return reference;
    const target = decodeFragment(targetOf(from, reference) ?? "");
    if (target !== from && [from, target].every((path) => this.scope.roots.includes(path)))
      return dated;
    throw new InputError(
      `the reference ${reference} would still lead to the draft from the release. Keep the file in this draft folder, and refer to it without naming that folder.`,
    );
  }

  /** A mere link may lead to the rest of the project, such as the README or the code. */
  private follow(
    from: string,
    destination: string,
    use: ReferenceKind,
    isContent = use !== "link",
  ): void {
    const target = targetOf(from, destination);
    const path = target && decodeFragment(target);
    if (!path || !existsSync(join(this.root, path)) || !statSync(join(this.root, path)).isFile())
      return;
    if (this.scope.dated(path, isContent) !== undefined) {
      this.collect(path, []);
    } else if (this.scope.refuses(path, use)) {
      throw new InputError(
        `${destination} is outside the draft folders, so the release would change with it. Move the file into the draft, or put a symbolic link to it there, and refer to that.`,
      );
    }
  }

  /** The destination that leads from the release to the release's own copy. */
  private dateLink(from: string, destination: string): string {
    const [path, rest] = splitDestination(destination);
    const target = targetOf(from, destination);
    if (!target) return destination;
    const frozen = this.scope.dated(target, this.files.has(decodeFragment(target)));
    if (frozen === undefined) {
      if (targetOf(this.dated(from), destination) === target) return destination;
      return moveDestination(destination, posix.dirname(from), posix.dirname(this.dated(from)));
    }
    if (path.startsWith("/")) {
      // MCP's own site has a /specification/draft too.
      return existsSync(join(this.root, decodeFragment(target)))
        ? `/${frozen}${rest}`
        : destination;
    }
    if (targetOf(this.dated(from), destination) === frozen) return destination;
    const dated = path.replace(/(?<=^|\/)draft(?=$|\/)/, this.date);
    if (targetOf(this.dated(from), dated) === frozen) return dated + rest;
    return posix.relative(`/${posix.dirname(this.dated(from))}`, `/${frozen}`) + rest;
  }

  private dated(path: string): string {
    return this.scope.dated(path, true) ?? path;
  }
}

/** From the project's root. Undefined for a web address or a place in the same file. */
function targetOf(from: string, destination: string): string | undefined {
  const [path] = splitDestination(destination);
  if (!path) return undefined;
  return posix.join(path.startsWith("/") ? "." : posix.dirname(from), path);
}

function dateRelease(document: Document, date: Version): TextEdit[] {
  return readFields(document)
    .filter(
      ({ isInHeader, label, value }) =>
        isInHeader && /^(?:release|revision)$/i.test(label) && /^draft\b/i.test(value),
    )
    .map(({ block, span }) => ({
      start: block.offsetAt(span.start),
      end: block.offsetAt(span.start + DRAFT.length - 1) + 1,
      text: date,
    }));
}
