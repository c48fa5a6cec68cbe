/**
 * Takes the place of the package `string-width` in the bundle. yargs measures only our help, which
 * is plain ASCII, and the package's Unicode tables take longer to load than all the rest of yargs.
 */
export default function stringWidth(text: string): number {
  return text.length;
}
