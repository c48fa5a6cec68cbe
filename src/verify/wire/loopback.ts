/** By the text alone, so that nothing is looked up. `URL` has normalized every form of address. */
export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}
