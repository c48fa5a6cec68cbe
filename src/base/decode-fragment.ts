/** Undoes a URI fragment's percent-encoding. Authors and generators also leave a bare `%` in one. */
export function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}
