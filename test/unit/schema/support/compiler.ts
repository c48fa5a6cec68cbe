import { Project, ts } from "ts-morph";

const project = new Project({
  useInMemoryFileSystem: true,
  compilerOptions: { strict: true, lib: ["lib.es5.d.ts"], types: [] },
});

/** Compiles `lines` as one program. */
export function compile(lines: string[]) {
  const { compilerNode: file } = project.createSourceFile("cases.ts", lines.join("\n"), {
    overwrite: true,
  });
  const program = project.getProgram().compilerObject;
  const checker = program.getTypeChecker();
  const faults = [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ];
  const aliases = new Map(
    file.statements.filter(ts.isTypeAliasDeclaration).map(({ name }) => [name.text, name]),
  );
  const typeOf = (name: string) => checker.getTypeAtLocation(aliases.get(name) as ts.Node);
  return {
    invalidLines: new Set(
      faults.map(({ start = 0 }) => file.getLineAndCharacterOfPosition(start).line),
    ),
    expand: (name: string) => expand(typeOf(name), checker),
    isAssignable: (from: string, to: string) =>
      checker.isTypeAssignableTo(typeOf(from), typeOf(to)),
  };
}

/**
 * The JSON values of a type that the compiler has worked out, with no name or operator left. Objects
 * are open, and a field that can be `undefined` is optional.
 */
function expand(type: ts.Type, checker: ts.TypeChecker): string {
  const of = (inner: ts.Type) => expand(inner, checker);
  const isUndefined = ({ flags }: ts.Type) => (flags & ts.TypeFlags.Undefined) !== 0;
  if (isUndefined(type)) return "never";
  if (type.isUnion()) {
    return (
      type.types
        .map(of)
        .filter((member) => member !== "never")
        .join(" | ") || "never"
    );
  }
  if (type.isStringLiteral() || type.isNumberLiteral()) return JSON.stringify(type.value);
  if (checker.isTupleType(type) || checker.isArrayType(type)) {
    const items = checker.getTypeArguments(type as ts.TypeReference).map(of);
    const { elementFlags = [ts.ElementFlags.Rest] } = (type as ts.TupleTypeReference).target;
    const written: string[] = [];
    for (const [at, flag] of elementFlags.entries()) {
      if (items[at] === "never" && flag & ts.ElementFlags.Required) return "never";
      if (items[at] === "never") break;
      // An optional item includes `undefined`, so the others must too for it to be assignable to them.
      const item = `(${items[at]} | undefined)`;
      const optional = flag & ts.ElementFlags.Optional ? "?" : "";
      written.push(flag & ts.ElementFlags.Rest ? `...${item}[]` : item + optional);
    }
    return `[${written.join(", ")}]`;
  }
  if (!type.isIntersection() && !(type.flags & ts.TypeFlags.Object))
    return checker.typeToString(type);
  if (checker.isTypeAssignableTo(type, checker.getNeverType())) return "never";
  // Such as `string & number[]`. The undeclared name keeps the case from compiling.
  const isList = (part: ts.Type) => checker.isArrayLikeType(part);
  const parts = type.isIntersection() ? type.types : [];
  if (parts.some((part) => !(part.flags & ts.TypeFlags.Object) || isList(part))) return "NotJson";
  const fields: string[] = [];
  for (const field of checker.getPropertiesOfType(type)) {
    const own = checker.getTypeOfSymbol(field);
    // A required field of the type `unknown` must be there, whatever it is intersected with.
    const isDemanded = parts.some((part) => {
      const same = part.getProperty(field.name);
      if (!same || same.flags & ts.SymbolFlags.Optional) return false;
      return checker.getTypeOfSymbol(same).flags & ts.TypeFlags.Unknown;
    });
    const isOptional =
      field.flags & ts.SymbolFlags.Optional ||
      (!isDemanded && (own.isUnion() ? own.types : [own]).some(isUndefined));
    const expanded = of(own);
    if (!isOptional && expanded === "never") return "never";
    fields.push(`${JSON.stringify(field.name)}${isOptional ? "?" : ""}: ${expanded};`);
  }
  const others = type.getStringIndexType();
  return `{ ${fields.join(" ")} [key: string]: ${others ? of(others) : "unknown"} }`;
}
