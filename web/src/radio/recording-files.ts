/** Opens what was dropped: a SigMF pair or archive, or a raw file. */
import { readMetadata } from './modem';
import { untar } from './tar';
import type { Layout, Waveform, SampleType } from './types';

const [META, DATA] = ['.sigmf-meta', '.sigmf-data'];
const MAX_BYTES = 256 << 20;
const RAW_NAMES: Partial<Record<SampleType, RegExp>> = {
  cf32: /\.(cf32|fc32|cfile)$/i,
  cf64: /\.(cf64|fc64)$/i,
  ci32: /\.(ci32|cs32|sc32)$/i,
  ci16: /\.(ci16|cs16|sc16)$/i,
  ci8: /\.(ci8|cs8|sc8)$/i,
  cu32: /\.cu32$/i,
  cu16: /\.cu16$/i,
  cu8: /\.cu8$/i,
};

export interface Recording {
  name: string;
  /** The data file, less its trailing bytes. */
  samples: Blob;
  /** Null for a raw file whose name does not tell. */
  sampleType: SampleType | null;
  sampleRate: number | null;
  /** A raw file has none. */
  layout?: Layout;
  settings: Partial<Waveform>;
}

type Opened = Recording | { missing: string };

const endsIn = (file: File, ending: string) => file.name.toLowerCase().endsWith(ending);
const stem = (file: File) => file.name.replace(/\.sigmf-(meta|data)$/i, '');
const isNamed = (file: File, name: string) => file.name.toLowerCase() === name.toLowerCase();

export async function read(blob: Blob, name: string): Promise<Uint8Array> {
  const content = await blob.arrayBuffer().catch(() => {
    throw new Error(`${name} cannot be read. Is it a folder, or has it changed?`);
  });
  return new Uint8Array(content);
}

function checkSize(name: string, size: number): void {
  if (size > MAX_BYTES) {
    throw new Error(
      `${name} is past the browser's limit of 256 MiB. \`featherbench modem decode\` reads any length.`,
    );
  }
}

/** The recording of the last of `files`, or the name of the half of its pair that is missing. */
export async function openRecording(files: File[]): Promise<Opened> {
  const last = files.at(-1)!;
  checkSize(last.name, last.size);
  if (endsIn(last, '.sigmf')) return openArchive(last);
  if (endsIn(last, '.sigmf.gz')) return openArchive(await gunzipped(last));
  if (/\.sigmf\.(xz|zip)$/i.test(last.name)) {
    throw new Error(`The browser cannot unpack ${last.name}. \`featherbench modem decode\` can.`);
  }
  if (endsIn(last, META)) return openPair(last, files);

  for (const meta of files.filter((file) => endsIn(file, META)).reverse()) {
    const isTwin = isNamed(last, stem(meta) + DATA);
    // Earlier metadata that cannot be read may be another recording's.
    const pair = await openPair(meta, [last]).catch((error) => {
      if (isTwin) throw error;
    });
    if (pair && (isTwin || !('missing' in pair))) return pair;
  }
  if (endsIn(last, DATA)) return { missing: stem(last) + META };
  const types = Object.keys(RAW_NAMES) as SampleType[];
  const sampleType = types.find((type) => RAW_NAMES[type]!.test(last.name)) ?? null;
  return { name: last.name, samples: last, sampleType, sampleRate: null, settings: {} };
}

async function openPair(meta: File, files: File[]): Promise<Opened> {
  const text = await read(meta, meta.name);
  let metadata;
  try {
    metadata = readMetadata(text);
  } catch (error) {
    throw new Error(`${meta.name}: ${(error as Error).message}`, { cause: error });
  }
  // Archivers rename the data, and leave its old name in the metadata.
  const names = [metadata.dataset, stem(meta) + DATA].filter((name) => name !== null);
  const data = names.map((name) => files.findLast((file) => isNamed(file, name))).find(Boolean);
  if (!data) return { missing: names[0]! };
  checkSize(data.name, data.size);
  const [first] = metadata.layout.chunks;
  const size = data.size - metadata.trailing_bytes;
  if (size < (first?.start === 0 ? first.header_bytes : 0)) {
    throw new Error(`${data.name}: the data is shorter than its header and trailing bytes.`);
  }
  return {
    name: stem(meta),
    samples: data.slice(0, size),
    sampleType: metadata.sample_type,
    sampleRate: metadata.sample_rate,
    layout: metadata.layout,
    settings: metadata.settings,
  };
}

async function gunzipped(archive: File): Promise<File> {
  const reader = archive.stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; ;) {
    const { value } = await reader.read().catch(() => {
      throw new Error(`${archive.name} is not a whole gzip file.`);
    });
    if (!value) return new File(parts, archive.name);
    checkSize(`${archive.name}, unpacked,`, (size += value.length));
    parts.push(value);
  }
}

async function openArchive(archive: File): Promise<Recording> {
  // macOS adds a `._` twin of each file.
  const members = (await untar(archive)).filter(({ name }) => !name.startsWith('._'));
  const metas = members.filter((member) => endsIn(member, META));
  if (metas.length !== 1) {
    throw new Error(
      `${archive.name} holds ${metas.length} ${META} files; exactly one can be read.`,
    );
  }
  const opened = await openPair(metas[0]!, members);
  if ('missing' in opened) throw new Error(`${archive.name} lacks ${opened.missing}.`);
  return opened;
}
