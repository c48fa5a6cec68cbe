import { InputError } from "../../base/errors.js";
import { isDate } from "../../project/layout.js";
import { type Project, releaseDates } from "../../project/project.js";

/** `check` takes the latest date for the newest release, so a new one has to come after all. */
export function requireFreeDate(project: Project, date: string): void {
  const parsed = new Date(`${date}T00:00:00Z`);
  // Date turns 02-30 into a day in March.
  if (!isDate(date) || !parsed.toJSON()?.startsWith(date)) {
    throw new InputError(`--date takes a real date as YYYY-MM-DD, not "${date}".`);
  }
  const dates = releaseDates(project);
  const newest = dates.at(-1) ?? "";
  if (dates.includes(date)) {
    throw new InputError(
      `The release ${date} exists, and a release is never overwritten. Give a --date after ${newest}.`,
    );
  }
  if (date < newest) {
    throw new InputError(`${date} is before the newest release. Give a --date after ${newest}.`);
  }
}
