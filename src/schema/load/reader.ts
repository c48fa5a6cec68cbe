import { isJsonObject, type JsonObject, type JsonValue } from "../../base/json.js";
import { appendPointer } from "../../base/json-pointer.js";
import type { FindingMessage } from "../../report/message.js";
import { checkPattern } from "../pattern/syntax.js";
import { show } from "../values.js";
import { faultMessages } from "./faults.js";
import { blurInexactNumbers } from "./inexact.js";
import { dialectOf, KEYWORDS, type KeywordInfo, SINGLE_TYPES } from "./keywords.js";
import {
  createNode,
  type Dialect,
  type ListKeyword,
  type MapKeyword,
  type SchemaFault,
  type SchemaFile,
  type SchemaNode,
  type SchemaPlace,
  type SingleKeyword,
} from "./node.js";

/** A file's root or a schema with an `$id`: what references and anchors are relative to. */
export interface Resource extends SchemaPlace {
  uri: string;
  raw: JsonValue;
  dialect: Dialect;
  anchors: Map<string, SchemaNode>;
  dynamicAnchors: Map<string, SchemaNode>;
}

export interface PendingReference {
  node: SchemaNode;
  keyword: "$ref" | "$dynamicRef";
  text: string;
  resource: Resource;
}

export function resolveUri(reference: string, base: string): string {
  return URL.canParse(reference, base) ? new URL(reference, base).href : reference;
}

/** Turns JSON into nodes and checks each keyword. References are collected, not followed. */
export class Reader {
  readonly faults: SchemaFault[] = [];
  readonly references: PendingReference[] = [];
  readonly resources = new Map<string, Resource>();
  readonly nodes = new Map<JsonValue, SchemaNode>();
  /** The members of every `$defs` and `definitions` but those at the root of the first file. */
  readonly nested: SchemaNode[] = [];
  readonly described: SchemaNode[] = [];
  hasNullable = false;
  private readonly rootResources = new Map<SchemaFile, Resource>();
  /** Only for the nodes below a nested `$id`. */
  private readonly nestedResources = new Map<SchemaNode, Resource>();

  resourceOf(node: SchemaNode): Resource | undefined {
    return this.nestedResources.get(node) ?? this.rootResources.get(node.file);
  }

  readFile(file: SchemaFile, uri: string, dialect: Dialect): SchemaNode {
    const raw = file.json.value;
    const resource = this.addResource({ file, pointer: "" }, raw, uri, dialect);
    return this.read(raw, "", resource);
  }

  read(raw: JsonValue, pointer: string, outer: Resource): SchemaNode {
    const node = createNode(outer.file, pointer, raw);
    if (!isJsonObject(raw)) {
      if (raw === false) node.own.never = true;
      else if (raw !== true) this.refuse(node, faultMessages.notSchema({ found: show(raw) }));
      this.enrol(node, outer);
      return node;
    }
    const resource = this.identify(node, raw, outer);
    this.nodes.set(raw, node);
    this.enrol(node, resource);
    const keywords = KEYWORDS[resource.dialect];
    for (const name in raw) {
      const keyword = keywords.get(name);
      const value = raw[name];
      if (!keyword || value === undefined) continue;
      if (keyword.test(value)) this.readKeyword(node, name, keyword, value, resource);
      else
        this.refuse(
          at(node, name),
          faultMessages.wrongValue(name, { expected: keyword.expected, found: show(value) }),
        );
    }
    if (typeof raw.description === "string") this.described.push(node);
    if (raw.nullable === true && node.own.type?.includes("null") === false) {
      node.own.nullable = true;
      this.hasNullable = true;
    }
    if (node.own.pattern !== undefined) this.checkPattern(node.own.pattern, at(node, "pattern"));
    if (node.file.json.inexact.size > 0) blurInexactNumbers(node);
    if (resource.dialect === "draft-07") dropSiblingsOfRef(node, raw);
    return node;
  }

  private enrol(node: SchemaNode, resource: Resource): void {
    if (resource.pointer !== "") this.nestedResources.set(node, resource);
    else if (node.pointer === "") this.rootResources.set(node.file, resource);
  }

  private readKeyword(
    node: SchemaNode,
    name: string,
    { role }: KeywordInfo,
    value: JsonValue,
    resource: Resource,
  ): void {
    if (role === "annotation") return;
    if (role === "assertion") {
      (node.own as JsonObject)[name] = name === "type" ? (SINGLE_TYPES.get(value) ?? value) : value;
      return;
    }
    const pointer = `${node.pointer}/${name}`;
    if (role === "reference") {
      this.references.push({
        node,
        keyword: name as PendingReference["keyword"],
        text: String(value),
        resource,
      });
    } else if (Array.isArray(value)) {
      const list = value.map((item, index) => this.read(item, `${pointer}/${index}`, resource));
      node.sub[name === "items" ? "prefixItems" : (name as ListKeyword)] = list;
    } else if (role === "single") {
      const child = this.read(value, pointer, resource);
      if (name !== "additionalItems") node.sub[name as SingleKeyword] = child;
      else if (Array.isArray((node.raw as JsonObject).items)) node.sub.items = child;
    } else {
      this.readMembers(node, name, value as JsonObject, resource);
    }
  }

  private readMembers(
    node: SchemaNode,
    keyword: string,
    members: JsonObject,
    resource: Resource,
  ): void {
    const schemas = new Map<string, SchemaNode>();
    const names: [string, string[]][] = [];
    for (const name in members) {
      const member = members[name] as JsonValue;
      const pointer = appendPointer(`${node.pointer}/${keyword}`, name);
      if (keyword === "dependencies" && Array.isArray(member)) {
        names.push([name, member as string[]]);
      } else schemas.set(name, this.read(member, pointer, resource));
      if (keyword === "patternProperties") this.checkPattern(name, { file: node.file, pointer });
    }
    if (names.length > 0) node.own.dependentRequired = Object.fromEntries(names);
    if (keyword === "$defs" || keyword === "definitions") {
      const isTop = node.pointer === "" && this.rootResources.size === 1;
      if (!isTop) for (const definition of schemas.values()) this.nested.push(definition);
      return;
    }
    if (schemas.size === 0) return;
    node.sub[keyword === "dependencies" ? "dependentSchemas" : (keyword as MapKeyword)] = schemas;
  }

  /** Registers the node's `$id` and anchors, and gives the resource that it belongs to. */
  private identify(node: SchemaNode, raw: JsonObject, outer: Resource): Resource {
    const { $schema, $id, $anchor, $dynamicAnchor } = raw;
    const dialect =
      typeof $schema === "string" ? this.readDialect(node, $schema, outer) : outer.dialect;
    let resource = outer;
    if (node.pointer === "") resource.dialect = dialect;
    const hidden = dialect === "draft-07" && raw.$ref !== undefined && node.pointer !== "";
    if (typeof $id === "string" && !hidden) {
      const [address = "", fragment] = $id.split("#");
      if (address) resource = this.addResource(node, raw, resolveUri(address, outer.uri), dialect);
      if (fragment) resource.anchors.set(fragment, node);
      if (fragment && dialect === "2020-12") {
        this.faults.push({
          ...at(node, "$id"),
          kind: "irregular",
          message: faultMessages.idFragment(),
        });
      }
    }
    if (resource.dialect === "draft-07") return resource;
    if (typeof $anchor === "string") this.addAnchor(node, $anchor, resource);
    if (typeof $dynamicAnchor === "string") {
      this.addAnchor(node, $dynamicAnchor, resource);
      resource.dynamicAnchors.set($dynamicAnchor, node);
    }
    return resource;
  }

  private readDialect(node: SchemaNode, uri: string, outer: Resource): Dialect {
    const dialect = dialectOf(uri);
    const place = at(node, "$schema");
    const mayDeclare = node.pointer === "" || (node.raw as JsonObject).$id !== undefined;
    if (!dialect) {
      this.refuse(place, faultMessages.unknownDialect(uri));
    } else if (!mayDeclare && dialect !== outer.dialect) {
      this.refuse(place, faultMessages.mixedDialects(dialect, outer.dialect));
    } else if (!mayDeclare) {
      this.faults.push({ ...place, kind: "irregular", message: faultMessages.misplacedDialect() });
    }
    return dialect ?? outer.dialect;
  }

  private addResource(
    { file, pointer }: SchemaPlace,
    raw: JsonValue,
    uri: string,
    dialect: Dialect,
  ): Resource {
    const known = this.resources.get(uri);
    if (known && known.raw !== raw && JSON.stringify(known.raw) !== JSON.stringify(raw)) {
      this.refuse(at({ file, pointer }, "$id"), faultMessages.repeatedId());
    }
    const resource = {
      file,
      pointer,
      raw,
      uri,
      dialect,
      anchors: new Map(),
      dynamicAnchors: new Map(),
    };
    if (!known || known.raw === raw) this.resources.set(uri, resource);
    return resource;
  }

  private addAnchor(node: SchemaNode, name: string, { anchors }: Resource): void {
    const known = anchors.get(name);
    if (!known) anchors.set(name, node);
    else if (JSON.stringify(known.raw) !== JSON.stringify(node.raw)) {
      this.refuse(node, faultMessages.repeatedAnchor(name));
    }
  }

  private checkPattern(pattern: string, place: SchemaPlace): void {
    const fault = checkPattern(pattern);
    if (fault) this.faults.push({ ...place, ...fault });
  }

  private refuse({ file, pointer }: SchemaPlace, message: FindingMessage): void {
    this.faults.push({ file, pointer, kind: "invalid", message });
  }
}

function at({ file, pointer }: SchemaPlace, keyword: string): SchemaPlace {
  return { file, pointer: `${pointer}/${keyword}` };
}

/** In draft-07, `$ref` switches off every assertion beside it. */
function dropSiblingsOfRef(node: SchemaNode, raw: JsonObject): void {
  if (raw.$ref === undefined) return;
  const meanings = Object.entries(node.own).filter(([name]) =>
    /^(?:default|format|content\w+)$/.test(name),
  );
  node.own = Object.fromEntries(meanings);
  node.sub = {};
}
