import { pascalCase } from "../../base/casing.js";

/** Hands out distinct names for the types of one file. */
export class TypeNames {
  readonly #taken: Set<string>;

  constructor(
    reserved: string[],
    private readonly isIdentifier: (name: string) => boolean,
  ) {
    this.#taken = new Set(reserved);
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
    return this.isIdentifier(name) && !this.#taken.has(name);
  }
}
