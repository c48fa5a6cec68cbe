/** Random TypeScript declarations. `random(n)` gives a whole number below `n`. */
export function randomDeclarations(random: (limit: number) => number, root: string): string {
  const lines: string[] = [];
  const pick = <Item>(...items: Item[]): Item => items[random(items.length)];
  const run = (...makers: Array<() => string>) => pick(...makers)();
  const some = (...items: string[]) => {
    const kept = items.filter(() => random(2));
    return kept.length > 0 ? kept : [pick(...items)];
  };
  const declare = (write: (name: string) => string) => {
    const name = `${root}_${lines.push("")}`;
    lines[Number(name.split("_").at(-1)) - 1] = write(name);
    return name;
  };
  const alias = (type: string) => declare((name) => `type ${name} = ${type};`);
  const generic = (body: string, argument: string) =>
    `${declare((name) => `type ${name}<T> = ${body};`)}<${argument}>`;
  const keys = () => some('"a"', '"b"', '"c"').join(" | ");

  const value = (depth: number): string =>
    run(
      () => pick('"x"', '"y"', "1", "true", "null"),
      () => (depth > 0 ? `{ a: ${value(depth - 1)}${pick("", " as const")}, b: 2 }` : '"x"'),
      () => (depth > 0 ? `[${value(depth - 1)}, ${value(0)}]` : "2"),
      () => (depth > 0 ? `[${value(depth - 1)}]` : "false"),
    );

  const leaf = () =>
    run(
      () => pick("string", "number", "boolean", "null"),
      () => pick('"x"', '"y"', "1", "true"),
      () => `(${some('"x"', '"y"', "1", "null", "undefined").join(" | ")})`,
      () => `(${pick("string", "number")} | undefined)`,
    );

  // `a` is always there, so that most lookups compile.
  const fields = (depth: number) =>
    ["a", ...some("b", "c")].map((key) => `${key}${pick("", "?")}: ${type(depth)};`).join(" ");

  const list = (depth: number): string =>
    run(
      () => `(${type(depth)})[]`,
      () => `[${type(depth)}, (${type(depth)})${pick("", "?")}]`,
      () => `[${type(depth)}, ...(${type(depth)})[]]`,
      () => `${pick("Partial", "Required", "Readonly")}<${list(depth)}>`,
    );

  const object = (depth: number): string => {
    if (depth <= 0) return `{ ${fields(0)} ${pick("", "", "", "[key: string]: unknown")} }`;
    const inner = () => object(depth - 1);
    const modifier = pick("", "?", "-?");
    return run(
      () => `{ ${fields(depth - 1)} }`,
      () => alias(inner()),
      () => {
        const base = declare((name) => `interface ${name} { ${fields(depth - 1)} }`);
        return declare(
          (name) => `interface ${name} extends ${base} { d${pick("", "?")}: ${leaf()} }`,
        );
      },
      () => `(${inner()} | ${inner()})`,
      () => `(${inner()} & { ${pick("b", "d")}${pick("", "?")}: ${leaf()} })`,
      () => `${pick("Partial", "Required", "Readonly")}<${inner()}>`,
      () => `Pick<${inner()}, ${pick('"a"', '"a"', keys())}>`,
      () => `Omit<${inner()}, ${keys()}>`,
      () => `Record<${pick("string", keys())}, ${type(depth - 1)}>`,
      () => `{ [K in ${keys()}]${modifier}: ${pick("K", leaf())} }`,
      () => generic(`{ [K in keyof T]${modifier}: ${pick("T[K]", "T[K] | null")} }`, inner()),
      () => {
        const body = `{ [P in K]${modifier}: T[P] }`;
        const name = declare((own) => `type ${own}<T, K extends keyof T> = ${body};`);
        return `${name}<${inner()}, "a">`;
      },
      () => generic(`{ a${pick("", "?")}: T; b: T[] }`, type(depth - 1)),
    );
  };

  const type = (depth: number): string => {
    if (depth <= 0) return leaf();
    const inner = () => type(depth - 1);
    return run(
      leaf,
      () => object(depth - 1),
      () => list(depth - 1),
      () => alias(inner()),
      () => `(${inner()} | ${inner()})`,
      () => `(${leaf()} & ${leaf()})`,
      () => generic(pick("T | undefined", "T | null", "NonNullable<T>"), inner()),
      () => `${pick("NonNullable", "Partial", "Required")}<${inner()}>`,
      () => `${pick("Exclude", "Extract")}<${inner()}, ${leaf()}>`,
      () => `${object(depth - 1)}["a"]`,
      () => `${list(depth - 1)}[${pick("0", "1", "number", '"length"')}]`,
      () => `(keyof ${object(depth - 1)})`,
      () => `(typeof ${declare((name) => `const ${name} = ${value(2)}${pick("", " as const")};`)})`,
      () => `(typeof ${declare((name) => `const ${name}: ${pick("string", '"x" | "y"')} = "x";`)})`,
      () => {
        const members = `P${pick("", " = 1", " = 5")}, Q, R${pick("", " = 9")}`;
        const name = declare((own) => `enum ${own} { ${members} }`);
        return pick(name, `${name}.Q`, `(keyof typeof ${name})`);
      },
    );
  };

  const body = run(
    () => `{ field: ${type(3)} }`,
    () => `{ field: ${type(2)} }`,
    () => object(3),
    () => object(2),
  );
  return [...lines, `type ${root} = ${body};`].join(" ");
}
