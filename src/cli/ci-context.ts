import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, messageOf } from "../base/errors.js";
import type { CiContext } from "../project/git/starting-point.js";
import type { Session } from "./session.js";

interface GithubEvent {
  ref?: string;
  before?: string;
  repository?: { default_branch?: string };
  merge_group?: { base_ref?: string };
}

/** What GitHub Actions says about this run. Elsewhere it is empty. */
export function readCiContext({ env, cwd }: Session): CiContext {
  const { GITHUB_BASE_REF, GITHUB_EVENT_NAME, GITHUB_EVENT_PATH } = env;
  const event = GITHUB_EVENT_PATH ? readEvent(resolve(cwd, GITHUB_EVENT_PATH)) : {};
  const defaultBranch = event.repository?.default_branch;
  const isPushToDefault =
    GITHUB_EVENT_NAME === "push" && event.ref === `refs/heads/${defaultBranch}`;
  return {
    targetBranch: (GITHUB_BASE_REF || event.merge_group?.base_ref)?.replace(/^refs\/heads\//, ""),
    defaultBranch,
    // The push that creates a branch comes from a commit of all zeros.
    previousCommit: isPushToDefault && /[^0]/.test(event.before ?? "") ? event.before : undefined,
  };
}

function readEvent(path: string): GithubEvent {
  try {
    return JSON.parse(readFileSync(path, "utf8")) ?? {};
  } catch (error) {
    throw new InputError(`Cannot read the event in GITHUB_EVENT_PATH: ${messageOf(error)}`);
  }
}
