import { pascalCase } from "../../../base/casing.js";

/** Words that TypeScript does not take as the name of a type. */
const KEYWORDS =
  `abstract any as await bigint boolean break case catch class const continue debugger
  default delete do else enum export extends false finally for function globalThis if implements
  import in infer instanceof interface intrinsic keyof let never new null number object package
  private protected public readonly return static string super switch symbol this throw true try
  typeof undefined unique unknown var void while with yield`.split(/\s+/);

export function isIdentifier(name: string): boolean {
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);
}

/** Hands out distinct names for the types of one file. */
export class TypeNames {
  readonly #taken: Set<string>;

  constructor(reserved: string[]) {
    this.#taken = new Set([...KEYWORDS, ...reserved]);
  }

  /** The name itself where it can be had, and otherwise the nearest one that is free. */
  claim(wanted: string): string {
    let name = wanted;
    if (!this.#isFree(name)) {
      const base = pascalCase(wanted).replace(/^(?!\p{ID_Start})/u, "Type");
      name = base;
      for (let count = 2; this.#taken.has(name); count++) name = `${base}${count}`;
    }
    this.#taken.add(name);
    return name;
  }

  /** Usable names go first, so that a name that had to change cannot take one of them. */
  claimAll(wanted: string[]): Map<string, string> {
    const usable = wanted.filter((name) => this.#isFree(name));
    return new Map([...new Set([...usable, ...wanted])].map((name) => [name, this.claim(name)]));
  }

  #isFree(name: string): boolean {
    return isIdentifier(name) && !this.#taken.has(name);
  }
}
