import { ts } from "ts-morph";

/** What the type checker knows about one name or string in the author's code. */

export type Word = ts.Identifier | ts.StringLiteralLike;

export function isPropertyName(word: Word): boolean {
  const { parent } = word;
  if (ts.isBindingElement(parent)) {
    const isKey = (parent.propertyName ?? parent.name) === word && !parent.dotDotDotToken;
    return isKey && ts.isObjectBindingPattern(parent.parent);
  }
  if (ts.isElementAccessExpression(parent)) {
    return parent.argumentExpression === word && !ts.isIdentifier(word);
  }
  if (ts.isLiteralTypeNode(parent)) return ts.isIndexedAccessTypeNode(parent.parent);
  if (ts.isBinaryExpression(parent)) {
    const isTest = parent.operatorToken.kind === ts.SyntaxKind.InKeyword && parent.left === word;
    return isTest && !ts.isIdentifier(word);
  }
  const hasName =
    ts.isPropertyAccessExpression(parent) ||
    ts.isObjectLiteralElement(parent) ||
    ts.isTypeElement(parent) ||
    ts.isClassElement(parent);
  return hasName && parent.name === word;
}

/** The types of the object of which the word names a property. */
export function holdersOf(word: Word, checker: ts.TypeChecker): ts.Type[] {
  if (!isPropertyName(word)) return [];
  const { parent } = word;
  const typeOf = (node: ts.Node) => variantsOf(checker.getTypeAtLocation(node), checker);
  if (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent)) {
    return typeOf(parent.expression);
  }
  if (ts.isBinaryExpression(parent)) return typeOf(parent.right);
  const holder = parent.parent;
  if (ts.isIndexedAccessTypeNode(holder)) return typeOf(holder.objectType);
  if (!ts.isObjectLiteralExpression(holder)) return typeOf(holder);
  // A property beside a spread replaces the one that the spread has.
  const spread = holder.properties.filter(ts.isSpreadAssignment);
  return [
    ...typeOf(holder),
    ...expectedTypesOf(holder, checker),
    ...spread.flatMap(({ expression }) => typeOf(expression)),
  ];
}

/** The strings that may stand in the place of this one. */
export function allowedValuesOf(word: Word, checker: ts.TypeChecker): string[] {
  if (ts.isIdentifier(word)) return [];
  return typesAround(word, checker).flatMap((type) => (type.isStringLiteral() ? type.value : []));
}

function typesAround(word: ts.StringLiteralLike, checker: ts.TypeChecker): ts.Type[] {
  const { parent } = word;
  const typeOf = (node: ts.Node) => variantsOf(checker.getTypeAtLocation(node), checker);
  if (ts.isCaseClause(parent)) return typeOf(parent.parent.parent.expression);
  if (ts.isBinaryExpression(parent) && /^[=!]==?$/.test(parent.operatorToken.getText())) {
    return typeOf(parent.left === word ? parent.right : parent.left);
  }
  if (ts.isCallExpression(parent)) {
    // The parameter as it is declared, since the call narrows a type parameter to this very string.
    const index = parent.arguments.indexOf(word);
    const declared = typeOf(parent.expression)
      .flatMap((type) => type.getCallSignatures())
      .flatMap(({ parameters }) => parameters[index] ?? [])
      .flatMap((parameter) => variantsOf(checker.getTypeOfSymbol(parameter), checker));
    return [...declared, ...expectedTypesOf(word, checker)];
  }
  const union = ts.isUnionTypeNode(parent.parent) ? parent.parent : undefined;
  const argument = union ?? parent;
  const reference = argument.parent;
  if (!ts.isLiteralTypeNode(parent) || !ts.isTypeReferenceNode(reference)) {
    return expectedTypesOf(word, checker);
  }
  const [first] = reference.typeArguments ?? [];
  if (first && first !== argument && /^(?:Pick|Omit)$/.test(reference.typeName.getText())) {
    return typeOf(first).flatMap((type) =>
      type.getProperties().map(({ name }) => checker.getStringLiteralType(name)),
    );
  }
  const symbol = checker.getSymbolAtLocation(reference.typeName);
  const target =
    symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const [declaration] = target?.declarations ?? [];
  const index = reference.typeArguments?.indexOf(argument as ts.TypeNode) ?? 0;
  const parameter =
    declaration &&
    ts.getEffectiveTypeParameterDeclarations(declaration as ts.DeclarationWithTypeParameters)[
      index
    ];
  return parameter ? typeOf(parameter) : [];
}

/** The types that a value is given to, also by way of a constant or a test's matcher. */
function expectedTypesOf(node: ts.Expression, checker: ts.TypeChecker, depth = 0): ts.Type[] {
  const contextual = variantsOf(checker.getContextualType(node), checker);
  const { parent } = node;
  const partsOf = (whole: ts.Expression, part: (type: ts.Type) => ts.Type | undefined) =>
    expectedTypesOf(whole, checker, depth).flatMap((type) => variantsOf(part(type), checker));
  if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
    const { name } = parent;
    const ofProperty = (type: ts.Type) => {
      const property = "text" in name ? type.getProperty(name.text) : undefined;
      return property && checker.getTypeOfSymbol(property);
    };
    return [...contextual, ...partsOf(parent.parent, ofProperty)];
  }
  if (ts.isArrayLiteralExpression(parent)) {
    return [...contextual, ...partsOf(parent, (type) => type.getNumberIndexType())];
  }
  if (ts.isSpreadAssignment(parent)) return partsOf(parent.parent, (type) => type);
  if (ts.isAsExpression(parent) || ts.isParenthesizedExpression(parent)) {
    return [...contextual, ...partsOf(parent, (type) => type)];
  }
  if (ts.isVariableDeclaration(parent) && !parent.type && depth < 2) {
    return usesOf(parent, checker).flatMap((use) => expectedTypesOf(use, checker, depth + 1));
  }
  const actual = ts.isCallExpression(parent) && findExpected(parent);
  if (!actual) return contextual;
  const type = checker.getTypeAtLocation(actual);
  const variants = variantsOf(type, checker);
  return /\.toContainEqual$/.test(parent.expression.getText())
    ? variants.flatMap((list) => variantsOf(list.getNumberIndexType(), checker))
    : variants;
}

/** The `actual` of `expect(actual).not.toEqual(…)`. */
function findExpected({ expression }: ts.CallExpression): ts.Expression | undefined {
  let subject: ts.Expression = expression;
  while (ts.isPropertyAccessExpression(subject)) subject = subject.expression;
  const isExpect = ts.isCallExpression(subject) && subject.expression.getText() === "expect";
  return isExpect ? (subject as ts.CallExpression).arguments[0] : undefined;
}

function usesOf({ name }: ts.VariableDeclaration, checker: ts.TypeChecker): ts.Identifier[] {
  if (!ts.isIdentifier(name)) return [];
  const symbol = checker.getSymbolAtLocation(name);
  const uses: ts.Identifier[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node) && node !== name && node.text === name.text) {
      const used = ts.isShorthandPropertyAssignment(node.parent)
        ? checker.getShorthandAssignmentValueSymbol(node.parent)
        : checker.getSymbolAtLocation(node);
      if (used?.valueDeclaration === symbol?.valueDeclaration) uses.push(node);
    }
    ts.forEachChild(node, visit);
  };
  visit(name.getSourceFile());
  return uses;
}

/** Each member of a union, with a type parameter's constraint for it, and a promise's value. */
function variantsOf(type: ts.Type | undefined, checker: ts.TypeChecker): ts.Type[] {
  if (!type) return [];
  const split = (each: ts.Type) => (each.isUnion() ? each.types : [each]);
  return split(checker.getBaseConstraintOfType(type) ?? type).flatMap((each) =>
    split(checker.getAwaitedType(each) ?? each),
  );
}
