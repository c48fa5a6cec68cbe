/** What core progress carries. The schema's `TaskProgress` can add to it. */
export interface Progress {
  progress: number;
  total?: number;
}
