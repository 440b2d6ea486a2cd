/** Lists a recording's frames, and looks into one. */
import { decode, excerptOf, Receiver, signalOf } from './modem';
import { pictureOf, type Picture } from './picture';
import { read, type Recording } from './recording-files';
import type { Frame, Waveform, Source } from './types';

const CHUNK_BYTES = 4 << 20;
const LISTED_FRAMES = 5000;

export async function listFrames({ name, samples }: Recording, source: Source, waveform: Waveform) {
  const listing = { frames: [] as Frame[], total: 0, bad: 0, source, waveform };
  const add = (frames: Frame[]) => {
    listing.frames.push(...frames.slice(0, LISTED_FRAMES - listing.frames.length));
    listing.total += frames.length;
    listing.bad += frames.filter((frame) => frame.crc_ok === false).length;
  };
  const receiver = new Receiver(waveform, source, { survey: true });
  for (let at = 0; at < samples.size; at += CHUNK_BYTES) {
    add(receiver.push(await read(samples.slice(at, at + CHUNK_BYTES), name)));
  }
  add(receiver.finish());
  return { ...listing, ...receiver.remarks! };
}

export async function inspectFrame(
  recording: Recording,
  source: Source,
  waveform: Waveform,
  frame: Frame,
): Promise<Picture> {
  const { bytes, layout, ...place } = excerptOf(source, waveform, frame);
  const content = await read(recording.samples.slice(...bytes), recording.name);
  const samples = signalOf(content, { ...source, layout }, waveform);
  const found = decode(samples, waveform, true).find(
    ({ start }) => Math.abs(start - place.start) < 16,
  );
  return pictureOf(samples, waveform, place, found);
}
