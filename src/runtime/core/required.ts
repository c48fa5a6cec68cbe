/** Another extension that this one needs. */
export interface RequiredExtension {
  id: `${string}/${string}`;
  /** Only a server has to have it, and clients neither need it nor look for it. */
  serverOnly: boolean;
}

/** The extensions that both peers have to declare. */
export function requiredOfBoth(required: readonly RequiredExtension[] = []) {
  return required.filter(({ serverOnly }) => !serverOnly).map(({ id }) => id);
}

/** Whether the server lists this extension too. The SDK's `require` is the only way to ask. */
export function listsExtension(context: { require(id: string): unknown }, id: string): boolean {
  try {
    context.require(id);
    return true;
  } catch {
    return false;
  }
}
