import type { JsonObject } from "../../base/json.js";
import { type CoreObject, objectsIn } from "../../mcp/core-objects.js";
import { asObject } from "../../schema/example.js";
import { canonical } from "../../schema/values.js";
import { describeAnswer, memberOf, resultOf } from "../wire/exchange.js";
import type { Driver, SentRequest } from "./driver.js";
import { cursorAfter, MAX_PAGES, pagesFrom } from "./pages.js";

/** Finds the core objects that one request does not show: further pages, resources and prompts. */

const MAX_FETCHED = 25;
/** All of them together stay within what a server may send in one revision. */
const MAX_RESOURCE_BYTES = 500_000;

interface Listing {
  method: string;
  object: CoreObject;
  /** The params that fetch a listed object, or undefined if it is left alone. */
  paramsFor(listed: JsonObject): JsonObject | undefined;
  /** It is left alone too if its answer turns out to be larger. */
  maxBytes?: number;
  /** Completes "… was not tested for". */
  leftAlone: string;
}

/** By the request that fetches what they list. */
export const LISTINGS: ReadonlyMap<string, Listing> = new Map<string, Listing>([
  [
    "resources/read",
    {
      method: "resources/list",
      object: "Resource",
      paramsFor: ({ uri = null, size }) =>
        Number(size) > MAX_RESOURCE_BYTES ? undefined : { uri },
      maxBytes: MAX_RESOURCE_BYTES,
      leftAlone: `resources of more than ${MAX_RESOURCE_BYTES / 1000} kB`,
    },
  ],
  [
    "prompts/get",
    {
      method: "prompts/list",
      object: "Prompt",
      paramsFor: ({ name = null, arguments: list }) =>
        [list].flat().some((each) => memberOf(each, "required")) ? undefined : { name },
      leftAlone: "prompts that need arguments",
    },
  ],
]);

export interface Browsed {
  requests: SentRequest[];
  /** What was left out, as sentences. */
  gaps: string[];
}

/** The params of `method` for each object that the server lists. */
export async function listTargets(driver: Driver, method: string) {
  const listing = LISTINGS.get(method);
  if (!listing) return { targets: [], gaps: [] };
  const { requests, gaps } = await readPages(driver, await driver.request(listing.method));
  const all = requests.flatMap((page) => {
    if (page.method === listing.method) page.isAuxiliary = true;
    return objectsIn(resultOf(page), page.method, listing.object).map(listing.paramsFor);
  });
  const wanted = all.filter((params) => params !== undefined);
  const tried = wanted.slice(0, MAX_FETCHED);
  const { maxBytes } = listing;
  const targets: JsonObject[] = [];
  for (const params of tried) {
    const isTooLarge = maxBytes && (await driver.answersWithMoreThan(maxBytes, method, params));
    if (!isTooLarge) targets.push(params);
  }
  if (wanted.length < all.length || targets.length < tried.length) {
    gaps.push(`\`${method}\` was not tested for ${listing.leftAlone}.`);
  }
  if (wanted.length > MAX_FETCHED) {
    gaps.push(
      `\`${method}\` was sent for only ${MAX_FETCHED} of ${wanted.length} that are listed.`,
    );
  }
  return { targets, gaps };
}

/** `first`, and the further requests of its method that show the rest of what the server has. */
export async function browse(driver: Driver, first: SentRequest): Promise<Browsed> {
  const { requests, gaps } = await (LISTINGS.has(first.method) ? fetchListed : readPages)(
    driver,
    first,
  );
  const failures = requests
    .filter((sent) => !resultOf(sent))
    .map(
      (sent) => `One \`${first.method}\` got ${describeAnswer(sent)}, so what it has was not seen.`,
    );
  return { requests, gaps: [...gaps, ...failures] };
}

async function fetchListed(driver: Driver, first: SentRequest): Promise<Browsed> {
  const { method } = first;
  const { targets, gaps } = await listTargets(driver, method);
  const sent = asObject(first.request.params);
  const requests = [first];
  for (const params of targets) {
    const isSent = canonical({ ...sent, ...params }) === canonical(sent);
    if (!isSent) requests.push(await driver.request(method, params));
  }
  return { requests, gaps };
}

async function readPages(driver: Driver, first: SentRequest): Promise<Browsed> {
  const requests: SentRequest[] = [];
  for await (const page of pagesFrom(driver, first)) requests.push(page);
  const isCut = requests.length === MAX_PAGES && cursorAfter(requests.at(-1)) !== undefined;
  const gap = `Only the first ${MAX_PAGES} pages of \`${first.method}\` were read.`;
  return { requests, gaps: isCut ? [gap] : [] };
}
