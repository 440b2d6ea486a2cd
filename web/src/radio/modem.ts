/**
 * The Rust modem as WebAssembly: bytes to samples, a seeded channel, and samples to frames.
 * Its calls block, so use it in a Worker. `wasm/modem/src/api.rs` lists the requests.
 */
import init, { call, Stream } from '../../../wasm/dist/modem/browser/featherbench_modem';
import type * as T from './types';

const NO_BYTES = new Uint8Array();
let loading: Promise<unknown> | undefined;

/** Await this before any other call. Without `binary` it fetches the module. */
export async function loadModem(binary?: BufferSource): Promise<void> {
  await (loading ??= init(binary && { module_or_path: binary }).catch(() => {
    loading = undefined;
    throw new Error('The modem could not be loaded. Reload the page to try again.');
  }));
}

const bytesOf = (data: ArrayBufferView) =>
  new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

function ask<Value>(request: object, data: ArrayBufferView = NO_BYTES): [Value, T.Samples] {
  const reply = call(JSON.stringify(request), bytesOf(data));
  const answer: [Value, T.Samples] = [JSON.parse(reply.json), new Float32Array(reply.data.buffer)];
  reply.free();
  return answer;
}

/** `labels` are the payload's points as sent. `number` is the packet number or scrambler state. */
export function encode(payload: Uint8Array, waveform: T.Waveform, number = 0) {
  const [labels, samples] = ask<number[]>({ encode: { waveform, number, labels: true } }, payload);
  return { samples, labels };
}

/** One frame as it arrives: at a random phase, after a gap of `start` samples. */
export function applyChannel(frame: T.Samples, channel: T.Channel, seed: number) {
  const [start, samples] = ask<number>({ channel: { channel, seed } }, frame);
  return { samples, start };
}

/** Takes a stream cut anywhere. `finish` ends it and frees its memory. */
export class Receiver {
  readonly #stream: Stream;
  /** Set by `finish`. What was seen needs `survey`. */
  remarks?: T.Remarks;

  constructor(
    waveform: T.Waveform,
    source: T.Source = { sample_type: 'cf32' },
    options: { inspect?: boolean; survey?: boolean } = {},
  ) {
    this.#stream = new Stream(JSON.stringify({ waveform, source, ...options }));
  }

  push(data: ArrayBufferView): T.Frame[] {
    return JSON.parse(this.#stream.push(bytesOf(data), false));
  }

  finish(data: ArrayBufferView = NO_BYTES): T.Frame[] {
    const frames = JSON.parse(this.#stream.push(bytesOf(data), true));
    this.remarks = JSON.parse(this.#stream.remarks());
    this.#stream.free();
    return frames;
  }
}

/** Every frame whose header was read. With `inspect`, each has a trace of its points. */
export function decode(samples: T.Samples, waveform: T.Waveform, inspect = false): T.Frame[] {
  return new Receiver(waveform, undefined, { inspect }).finish(samples);
}

/** What the other end receives of one frame: nothing if it is lost, perhaps wrong bytes. */
export function send(
  payload: Uint8Array,
  waveform: T.Waveform,
  channel: T.Channel,
  seed: number,
  number = 0,
) {
  return decode(
    applyChannel(encode(payload, waveform, number).samples, channel, seed).samples,
    waveform,
  );
}

export function airSamples(payload_bytes: number, waveform: T.Waveform): number {
  return ask<number>({ air_samples: { waveform, payload_bytes } })[0];
}

export function countErrors(
  waveform: T.Waveform,
  channel: T.Channel,
  payload_bytes: number,
  frames: number,
  seed: number,
) {
  return ask<T.Counts>({ count_errors: { waveform, channel, payload_bytes, frames, seed } })[0];
}

/** The bit error rate before correction, of a receiver that knows timing and channel. */
export function theory(waveform: T.Waveform, snr_db: number[]): number[] {
  return ask<number[]>({ theory: { waveform, snr_db } })[0];
}

export function views(samples: T.Samples, waveform: T.Waveform): T.Views {
  return ask<T.Views>({ views: { waveform } }, samples)[0];
}

/** Which bytes of a recording show one of its frames. */
export function excerptOf(source: T.Source, waveform: T.Waveform, { start, samples }: T.Frame) {
  return ask<T.Excerpt>({ excerpt: { waveform, source, start, samples } })[0];
}

/** A recording's bytes as samples at the signal's rate and centre. */
export function signalOf(bytes: Uint8Array, source: T.Source, waveform: T.Waveform): T.Samples {
  return ask({ signal: { waveform, source } }, bytes)[1];
}

export function readMetadata(text: Uint8Array): T.Metadata {
  return ask<T.Metadata>({ metadata: {} }, text)[0];
}
