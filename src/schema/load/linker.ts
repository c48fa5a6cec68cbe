import { decodeFragment } from "../../base/decode-fragment.js";
import { isJsonObject } from "../../base/json.js";
import { valueAt } from "../../base/json-pointer.js";
import { parseJson } from "../../base/json-text.js";
import type { Source } from "../../base/source.js";
import { describeReference, faultMessages, type ReferenceProblem } from "./faults.js";
import type { SchemaFault, SchemaNode } from "./node.js";
import { type PendingReference, type Reader, type Resource, resolveUri } from "./reader.js";

const MAX_FILES = 1000;

/** Resolves references: within the file, then to files beside it, and never over the network. */
export class Linker {
  /** For each `$dynamicRef` that the dynamic scope may redirect, the anchor that it names. */
  readonly dynamic = new Map<SchemaNode, string>();
  readonly targets = new Set<SchemaNode>();
  private readonly files = new Map<string, Resource | undefined>();
  private readonly found = new Map<Resource, Map<string, SchemaNode | undefined>>();

  constructor(
    private readonly reader: Reader,
    root: SchemaNode,
  ) {
    this.files.set(root.file.source.name, reader.resourceOf(root));
  }

  /** Reading a file adds references, which this loop then meets too. */
  linkAll(): void {
    for (const reference of this.reader.references) this.link(reference);
    this.reader.references.length = 0;
  }

  nodeAt(resource: Resource, pointer: string): SchemaNode | undefined {
    const cache = this.found.get(resource) ?? new Map<string, SchemaNode | undefined>();
    this.found.set(resource, cache);
    if (!cache.has(pointer)) {
      const raw = valueAt(resource.raw, pointer);
      const isSchema = typeof raw === "boolean" || isJsonObject(raw);
      // A pointer may lead into an unknown keyword, which has not been read as a schema yet.
      const node = isSchema
        ? (this.reader.nodes.get(raw) ??
          this.reader.read(raw, resource.pointer + pointer, resource))
        : undefined;
      cache.set(pointer, node);
    }
    return cache.get(pointer);
  }

  private link(reference: PendingReference): void {
    const { node, keyword, text } = reference;
    const hash = text.includes("#") ? text.indexOf("#") : text.length;
    const address = text.slice(0, hash);
    const fragment = decodeFragment(text.slice(hash + 1));
    const resource = address ? this.open(address, reference) : reference.resource;
    if (!resource) {
      this.reportUnopened(reference, address);
      return;
    }
    const isPointer = fragment === "" || fragment.startsWith("/");
    const target = isPointer
      ? (this.nodeAt(resource, fragment) ??
        (address ? undefined : this.findNearby(reference, fragment)))
      : resource.anchors.get(fragment);
    if (!target) {
      this.leaveOpaque(reference, "unresolved", "noSchema");
      return;
    }
    node.sub[keyword] = target;
    this.targets.add(target);
    if (keyword === "$dynamicRef" && resource.dynamicAnchors.has(fragment)) {
      this.dynamic.set(node, fragment);
    }
  }

  private open(address: string, { resource }: PendingReference): Resource | undefined {
    const uri = resolveUri(address, resource.uri);
    const known = this.reader.resources.get(uri);
    if (known || !isRelativePath(address) || this.files.size >= MAX_FILES) return known;
    const source = resource.file.source.openRelative?.(decodeFragment(address));
    if (!source) return undefined;
    const opened = this.files.get(source.name) ?? this.readFile(source, uri, resource);
    if (opened) this.reader.resources.set(uri, opened);
    return opened;
  }

  private readFile(source: Source, uri: string, from: Resource): Resource | undefined {
    const root = this.reader.readFile({ source, json: parseJson(source) }, uri, from.dialect);
    const resource = this.reader.resourceOf(root);
    this.files.set(source.name, resource);
    return resource;
  }

  /** Schemas that were generated one by one and then pasted into one file keep their old root. */
  private findNearby(reference: PendingReference, fragment: string): SchemaNode | undefined {
    const { node, resource, text } = reference;
    if (!/^\/(\$defs|definitions)\//.test(fragment)) return undefined;
    const steps = node.pointer.slice(resource.pointer.length).split("/");
    for (let depth = steps.length; depth > 1; depth--) {
      const ancestor = steps.slice(0, depth).join("/");
      const target = this.nodeAt(resource, ancestor + fragment);
      if (!target) continue;
      this.report(reference, {
        kind: "irregular",
        message: faultMessages.localReference(text, { meant: `#${ancestor}${fragment}` }),
      });
      return target;
    }
    return undefined;
  }

  private reportUnopened(reference: PendingReference, address: string): void {
    const { resource } = reference;
    if (!isRelativePath(address) || !resolveUri(address, resource.uri).startsWith("file:")) {
      this.leaveOpaque(reference, "remote", "remote");
    } else if (resource.file.source.openRelative) {
      this.leaveOpaque(reference, "unresolved", "fileNotFound");
    } else {
      this.leaveOpaque(reference, "remote", "fileNotGiven");
    }
  }

  private leaveOpaque(
    reference: PendingReference,
    kind: SchemaFault["kind"],
    problem: ReferenceProblem,
  ): void {
    const { node, text, resource } = reference;
    // One address is one schema in both versions. A broken reference equals nothing else.
    const key = kind === "remote" ? resolveUri(text, resource.uri) : `${node.id} ${text}`;
    node.own.opaque = [
      ...(node.own.opaque ?? []),
      { key, reason: describeReference(text, problem) },
    ];
    this.report(reference, { kind, message: faultMessages.reference(text, { problem }) });
  }

  private report(
    { node, keyword }: PendingReference,
    fault: Omit<SchemaFault, "file" | "pointer">,
  ): void {
    this.reader.faults.push({ file: node.file, pointer: `${node.pointer}/${keyword}`, ...fault });
  }
}

function isRelativePath(address: string): boolean {
  return !/^([a-z][a-z\d+.-]*:|[/\\])/i.test(decodeFragment(address));
}
