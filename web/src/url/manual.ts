/** Addresses in the manual, which lies beside the dashboard on a server and in a static export. */

/** A page's path without its extension, and perhaps a section after `#`. */
export function manual(section = 'index'): string {
  const [page, heading] = section.split('#');
  return `manual/${page}.html${heading ? `#${heading}` : ''}`;
}
