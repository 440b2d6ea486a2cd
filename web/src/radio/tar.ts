/** The files in a tar archive, as slices of it: a long recording is never copied. */

const BLOCK = 512;

export async function untar(archive: File): Promise<File[]> {
  const files: File[] = [];
  let longName: string | undefined;
  for (let at = 0; at + BLOCK <= archive.size;) {
    const header = new Uint8Array(await archive.slice(at, at + BLOCK).arrayBuffer());
    if (header.every((byte) => byte === 0)) break;
    const text = (from: number, to: number) =>
      new TextDecoder().decode(header.subarray(from, to)).split('\0')[0]!;
    const [size, kind] = [parseInt(text(124, 136), 8), text(156, 157)];
    const end = at + BLOCK + size;
    if (!text(257, 262).startsWith('ustar') || !(size >= 0 && end <= archive.size)) {
      throw new Error(`${archive.name} is not a whole SigMF archive (a tar file).`);
    }
    const content = archive.slice(at + BLOCK, end);
    if (kind === '0' || kind === '')
      files.push(new File([content], (longName ?? text(0, 100)).split('/').at(-1)!));
    // A name too long for its header comes in an entry before it, in GNU's form or in PAX's.
    if (kind === 'L') longName = (await content.text()).split('\0')[0];
    else longName = kind === 'x' ? /^\d+ path=(.*)$/m.exec(await content.text())?.[1] : undefined;
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}
