/** Opens a recording, lists its frames, and looks into one. */
import { WIFI_SAMPLE_RATE } from './links';
import { decode, readMetadata, Receiver, toSamples } from './modem';
import { pictureOf, type Picture } from './picture';
import { untar } from './tar';
import type { Frame, Profile, SampleType } from './types';

const [META, DATA, ARCHIVE] = ['.sigmf-meta', '.sigmf-data', '.sigmf'];
const MAX_BYTES = 256 << 20;
const CHUNK_BYTES = 4 << 20;
const LISTED_FRAMES = 5000;
const SAMPLE_BYTES: Record<SampleType, number> = { cf32: 8, ci16: 4, ci8: 2 };
const RAW_NAMES: Record<SampleType, RegExp> = {
  cf32: /\.(cf32|fc32|cfile)$/i,
  ci16: /\.(ci16|cs16|sc16)$/i,
  ci8: /\.(ci8|cs8|sc8)$/i,
};

export interface Recording {
  name: string;
  samples: Blob;
  /** Null for a raw file whose name does not tell. */
  sampleType: SampleType | null;
  sampleRate: number | null;
  settings: Partial<Profile>;
}

const stem = (name: string) => name.replace(/\.sigmf-(meta|data)$/, '');

async function read(blob: Blob, name: string): Promise<Uint8Array> {
  const content = await blob.arrayBuffer().catch(() => {
    throw new Error(`${name} cannot be read. Is it a folder, or has it changed?`);
  });
  return new Uint8Array(content);
}

/** The recording of the last of `files`, or the name of the half of its pair that is missing. */
export async function openRecording(files: File[]): Promise<Recording | { missing: string }> {
  const last = files.at(-1)!;
  if (last.size > MAX_BYTES) {
    throw new Error(
      `${last.name} is past the browser's limit of 256 MiB. \`featherbench modem decode\` reads any length.`,
    );
  }
  if (last.name.toLowerCase().endsWith(ARCHIVE)) return openArchive(last);
  if (/\.sigmf\.(gz|xz|zip)$/i.test(last.name))
    throw new Error(`${last.name} is compressed: unpack it first.`);
  if (stem(last.name) === last.name) {
    const types = Object.keys(RAW_NAMES) as SampleType[];
    const sampleType = types.find((type) => RAW_NAMES[type].test(last.name)) ?? null;
    return { name: last.name, samples: last, sampleType, sampleRate: null, settings: {} };
  }

  const name = stem(last.name);
  const [meta, data] = [META, DATA].map((ending) =>
    files.findLast((file) => file.name === name + ending),
  );
  if (!meta) return { missing: name + META };
  const text = await read(meta, meta.name);
  let metadata;
  try {
    metadata = readMetadata(text);
  } catch (error) {
    throw new Error(`${meta.name}: ${(error as Error).message}`, { cause: error });
  }
  if (!data) return { missing: name + DATA };
  if (data.size > MAX_BYTES) return openRecording([data]);
  return {
    name,
    samples: data.slice(metadata.header_bytes, Math.max(0, data.size - metadata.trailing_bytes)),
    sampleType: metadata.sample_type,
    sampleRate: metadata.sample_rate,
    settings: metadata.settings,
  };
}

async function openArchive(archive: File): Promise<Recording> {
  // macOS adds a `._` twin of each file.
  const members = (await untar(archive)).filter(({ name }) => !name.startsWith('._'));
  const metas = members.filter(({ name }) => name.endsWith(META));
  if (metas.length !== 1) {
    throw new Error(
      `${archive.name} holds ${metas.length} ${META} files; exactly one can be read.`,
    );
  }
  const opened = await openRecording([...members, metas[0]!]);
  if ('missing' in opened) throw new Error(`${archive.name} lacks ${opened.missing}.`);
  return opened;
}

export async function listFrames(recording: Recording, sampleType: SampleType, profile: Profile) {
  const { name, samples, sampleRate } = recording;
  if (
    profile.phy === '80211a' &&
    sampleRate &&
    Math.abs(sampleRate / WIFI_SAMPLE_RATE - 1) > 1e-3
  ) {
    throw new Error(
      `${name} is at ${sampleRate / 1e6} Msample/s, and 802.11a needs 20. Resample it first.`,
    );
  }
  const listing = { frames: [] as Frame[], total: 0, bad: 0, sampleType, profile };
  const add = (frames: Frame[]) => {
    listing.frames.push(...frames.slice(0, LISTED_FRAMES - listing.frames.length));
    listing.total += frames.length;
    listing.bad += frames.filter((frame) => frame.crc_ok === false).length;
  };
  const receiver = new Receiver(profile, sampleType);
  for (let at = 0; at < samples.size; at += CHUNK_BYTES) {
    add(receiver.push(await read(samples.slice(at, at + CHUNK_BYTES), name)));
  }
  add(receiver.finish());
  return listing;
}

export async function inspectFrame(
  recording: Recording,
  sampleType: SampleType,
  profile: Profile,
  frame: Frame,
): Promise<Picture> {
  // On the receiver's grid of 16 samples, so that it finds the frame just as it did before.
  const first = Math.max(0, 16 * Math.floor(frame.start / 16) - 256);
  const [from, to] = [first, frame.start + frame.samples + 1024].map(
    (sample) => sample * SAMPLE_BYTES[sampleType],
  );
  const samples = toSamples(
    await read(recording.samples.slice(from, to), recording.name),
    sampleType,
  );
  const place = { start: frame.start - first, samples: frame.samples };
  const found = decode(samples, profile, true).find(
    ({ start }) => Math.abs(start - place.start) < 16,
  );
  return pictureOf(samples, profile, place, found);
}
