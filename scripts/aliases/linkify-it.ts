/**
 * Takes the place of the package `linkify-it` in the bundle. markdown-it always constructs one, and
 * calls it only with the option `linkify`, which is off.
 */
export class LinkifyIt {}
