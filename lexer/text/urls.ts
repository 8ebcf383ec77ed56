/** The host that a URL names, in lower case. As for `curl`, the scheme may be left out. */
export function hostOf(url: string): string | undefined {
  try {
    return new URL(url.includes("://") ? url : `http://${url}`).hostname.toLowerCase().replace(/\.$/, "") || undefined;
  } catch {
    return undefined;
  }
}
