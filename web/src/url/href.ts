/** The address of a page. Routes live in the fragment, so any file server can host the site. */
export function href(path: string, query: Record<string, string | number> = {}): string {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  return `#/${path}${pairs.length ? `?${new URLSearchParams(pairs)}` : ''}`;
}
