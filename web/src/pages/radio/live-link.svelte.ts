import { onDestroy } from 'svelte';
import type { Packet } from '../../radio/packet';
import type { Dots } from '../../radio/picture';
import { RadioWorker } from '../../radio/radio-worker';
import type { Channel, Waveform } from '../../radio/types';

const PACKET_EVERY_MS = { steady: 110, changing: 40 };
/** The constellation keeps this many points, and always the last frame's. */
const PERSISTENCE = { points: 1800, frames: 10 };
const NOTHING_SENT = { packets: 0, found: 0, intact: 0, bits: 0, bitErrors: 0, errorPower: 0 };

export interface Setup {
  message: string;
  cipher: string;
  waveform: Waveform;
  channel: Channel;
}

/** Sends packet after packet, one at a time, so that a dragged slider never builds a queue. */
export class LiveLink {
  packet = $state.raw<Packet>();
  /** What that packet was sent with. */
  sent = $state.raw<Setup>();
  /** Newest first. */
  history = $state.raw<Dots[]>([]);
  /** Since the setup last changed. */
  totals = $state.raw(NOTHING_SENT);
  error = $state<string>();
  /** While paused, a change of the setup still sends one packet. */
  paused = $state(matchMedia('(prefers-reduced-motion: reduce)').matches);

  readonly #worker = new RadioWorker();
  #shown?: string;
  #number = 0;
  #ended = false;

  constructor(private readonly setup: () => Setup | undefined) {
    onDestroy(() => (this.#ended = true));
    void this.#run();
  }

  async #run() {
    let lastSent = -Infinity;
    for (;;) {
      const now = await new Promise(requestAnimationFrame);
      if (this.#ended) return;
      const setup = this.setup();
      const key = JSON.stringify(setup);
      const isDue =
        key === this.#shown
          ? !this.paused && !this.error && now - lastSent >= PACKET_EVERY_MS.steady
          : now - lastSent >= PACKET_EVERY_MS.changing;
      if (!setup && this.#shown) this.#clear();
      if (!setup || !isDue) continue;
      lastSent = now;
      const { message, cipher, waveform, channel } = setup;
      try {
        const packet = await this.#worker.run(
          'sendPacket',
          message,
          cipher,
          waveform,
          channel,
          ++this.#number,
        );
        this.#show(packet, key !== this.#shown);
        this.sent = setup;
      } catch (error) {
        this.#clear();
        this.error = (error as Error).message;
      }
      this.#shown = key;
    }
  }

  /** What was not sent has no result, and an earlier one must not pass for it. */
  #clear() {
    this.packet = this.sent = this.error = this.#shown = undefined;
    [this.history, this.totals] = [[], NOTHING_SENT];
  }

  #show(packet: Packet, isNewSetup: boolean) {
    const { arrival, picture, bytes } = packet;
    const before = isNewSetup ? NOTHING_SENT : this.totals;
    this.totals = {
      packets: before.packets + 1,
      found: before.found + (arrival ? 1 : 0),
      intact: before.intact + (arrival?.crcOk && !arrival.bitErrors ? 1 : 0),
      bits: before.bits + (arrival ? 8 * bytes : 0),
      bitErrors: before.bitErrors + (arrival?.bitErrors ?? 0),
      errorPower: before.errorPower + (arrival?.errorPower ?? 0),
    };
    const { dots } = picture;
    const older = isNewSetup ? [] : this.history;
    const room = Math.min(PERSISTENCE.frames, Math.ceil(PERSISTENCE.points / (dots?.count ?? 1)));
    this.history = dots ? [dots, ...older].slice(0, room) : older.slice(0, -1);
    [this.packet, this.error] = [packet, undefined];
  }
}
