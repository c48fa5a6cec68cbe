import { resolve } from "node:path";
import { readSource } from "../base/disk.js";
import { InputError, messageOf } from "../base/errors.js";
import type { CiContext } from "../project/git/starting-point.js";
import type { Session } from "./session.js";

interface GithubEvent {
  ref?: string;
  before?: string;
  repository?: { default_branch?: string };
  pull_request?: { head?: { sha?: string } };
  merge_group?: { base_ref?: string };
}

/** What the CI service says about this run. Only GitHub Actions says more than that it is one. */
export function readCiContext({ env, cwd }: Session): CiContext {
  const { GITHUB_BASE_REF, GITHUB_EVENT_NAME, GITHUB_EVENT_PATH } = env;
  const event = GITHUB_EVENT_PATH ? readEvent(resolve(cwd, GITHUB_EVENT_PATH)) : {};
  const defaultBranch = event.repository?.default_branch;
  const isPushToDefault =
    GITHUB_EVENT_NAME === "push" && event.ref === `refs/heads/${defaultBranch}`;
  const target = GITHUB_BASE_REF || event.merge_group?.base_ref;
  // Azure Pipelines is the one big service that does not set CI.
  const signs = [env.CI, env.TF_BUILD, env.GITHUB_ACTIONS, GITHUB_EVENT_NAME, target];
  return {
    isCi: signs.some((value) => value && !/^(?:false|0)$/i.test(value)),
    targetBranch: target?.replace(/^refs\/heads\//, ""),
    proposedCommit: event.pull_request?.head?.sha,
    defaultBranch,
    previousCommit: isPushToDefault ? event.before : undefined,
  };
}

function readEvent(path: string): GithubEvent {
  try {
    return JSON.parse(readSource(path).text) ?? {};
  } catch (error) {
    throw new InputError(`Cannot read the event in GITHUB_EVENT_PATH: ${messageOf(error)}`);
  }
}
