/** The words of a name in any of the usual styles: `maxRetries`, `max-retries`, `HTTP status`. */
export function splitWords(name: string): string[] {
  // Unicode's classes take milliseconds to compile, and most names are in camel or Pascal case.
  if (/^[A-Z]?[a-z\d]+(?:[A-Z][a-z\d]+)*$/.test(name)) {
    return name.split(/(?=[A-Z])/).map((word) => word.toLowerCase());
  }
  return name
    .replace(/([\p{Ll}\p{Nd}])(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, "$1 $2")
    .split(/[^\p{L}\p{M}\p{Nd}]+/u)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}

export function capitalize(text: string): string {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

export function pascalCase(name: string): string {
  return splitWords(name).map(capitalize).join("");
}

export function camelCase(name: string): string {
  const [first = "", ...rest] = splitWords(name);
  return first + rest.map(capitalize).join("");
}
