/** In a bundle of the examples, another module takes this one's place. */
export function importFile(url: string) {
  return import(url);
}
