import { digestOf } from "../../base/digest.js";
import type { JsonValue } from "../../base/json.js";
import { findKeyword } from "../../schema/structure.js";
import type { Comparison, Site } from "./compare.js";
import { isForeign, isTypeScript, undeclaredNameOf, type Variant, valuesOf } from "./copy.js";
import { driftMessages as say } from "./messages.js";

import { type Both, both, other, SIDES } from "./sides.js";
import { ANNOTATIONS, leewayOf, nodeOf, surfaceOf, textOf } from "./values.js";

const MAX_VALUES_PER_SITE = 100;

/** Says of each copy whether it names a type that the other does not, and so may hold anything. */
export function compareForeign(
  comparison: Comparison,
  site: Site,
  variants: Both<Variant[]>,
): Both<boolean> {
  const foreign = both(variants, (side) => side.flat().filter(isForeign));
  const names = both(foreign, (parts) => [...new Set(parts.map(undeclaredNameOf))].sort());
  const isVague = both(names, (own, side) =>
    own.some((name) => !names[other(side)].includes(name)),
  );
  const areCore = foreign.every((parts) => parts.length > 0 && parts.every(({ sub }) => sub.$ref));
  if (isVague.every(Boolean) && areCore) {
    const [first, second] = both(names, (own) => own.join(" | "));
    comparison.report(site, say.otherType(site.path, first, second, comparison.labels(0)));
  } else if (isVague.includes(true)) comparison.uncompared.add(site.path);
  return isVague;
}

export function compareValues(
  comparison: Comparison,
  site: Site,
  variants: Both<Variant[]>,
  isVague: Both<boolean>,
): void {
  const { path, at } = site;
  const mayOmit =
    !comparison.options.isGenerated && (isTypeScript(at) || comparison.copies[0].isExcerpt?.(at));
  const leeway = leewayOf(variants[0], variants[1], Boolean(mayOmit));
  const surfaces = both(variants, (side) => surfaceOf(at, side, leeway));
  for (const side of SIDES.filter((each) => !isVague[each])) {
    const listed = variants[side].flat().flatMap(({ own }) => own.enum ?? [own.const]);
    const told: JsonValue[] = [];
    while (told.length < MAX_VALUES_PER_SITE) {
      const rejects = nodeOf(
        at,
        {},
        { anyOf: [surfaces[other(side)], nodeOf(at, { enum: [...told] })] },
      );
      const result = comparison.facts.findDifference({ accepts: surfaces[side], rejects });
      if (result.is === "unknown") comparison.uncompared.add(path);
      if (result.is !== "found") break;
      const witness = result.value;
      const isListed = listed.includes(witness);
      // The baseline must tell one drift of this member from the next.
      const what = isListed
        ? JSON.stringify(witness)
        : digestOf(surfaces.map(textOf).join(" ")).slice(0, 8);
      comparison.report(
        site,
        say.value(path, side, what, { ...comparison.labels(side), witness }),
        { witness },
      );
      if (!isListed) break;
      told.push(witness);
    }
  }
  if (isVague.includes(true)) return;
  const [title, generated] = both(variants, (side) => findKeyword(side.flat(), "title"));
  // A generator may add titles of its own.
  if (comparison.options.isGenerated && title !== undefined && title !== generated) {
    comparison.report(
      site,
      say.annotation(path, "title", String(title), String(generated ?? ""), comparison.labels(0)),
    );
  }
  for (const keyword of ANNOTATIONS.filter((each) => !leeway.keywords.includes(each))) {
    const [first, second] = both(variants, (side) => valuesOf(side, keyword).join(", "));
    // Zod's name for the format `uri` is `url`.
    if (first === second || (keyword === "format" && first === '"url"' && second === '"uri"'))
      continue;
    comparison.report(site, say.annotation(path, keyword, first, second, comparison.labels(0)));
  }
}
