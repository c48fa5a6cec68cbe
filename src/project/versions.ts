/** Compares the first `major.minor.patch` in each, so for a range such as `~2.6.0` its minimum. */
export function isNewer(version: string, than: string): boolean {
  const [left, right] = [numbersOf(version), numbersOf(than)];
  const differing = left.findIndex((number, index) => number !== right[index]);
  return (left[differing] ?? 0) > (right[differing] ?? 0);
}

function numbersOf(version: string): number[] {
  const [, major, minor, patch] = version.match(/(\d+)(?:\.(\d+))?(?:\.(\d+))?/) ?? [];
  return [major, minor, patch].map((part) => Number(part ?? 0));
}
