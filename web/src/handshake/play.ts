/** Both ends of a handshake and the air between them, driven by the user's moves. */
import { sha512 } from '@noble/hashes/sha2';
import { concat, counting, flipBit, fromHex, toHex } from '../ciphers/bytes';
import { cross, type Crossing } from './crossing';
import { Endpoint, NOT_AUTHENTIC, peerOf, RANDOM_BYTES, ROLES, UNANSWERED } from './endpoint';
import type { Role, Status } from './endpoint';
import type { Move } from './moves';

export interface Setup {
  scheme: string;
  keyBytes: number;
  wrongKey: Role | 'neither';
  snrDb: number;
  seed: number;
}

interface Frame {
  sender: Role;
  name: string;
  isRecord: boolean;
  hex: string;
}

export interface Event {
  role: Role;
  name: string;
  outcome: string;
  accepted: boolean;
  /** As its end made it. A time-out has none. */
  frame?: Frame;
  /** Absent if the frame was dropped before the air. */
  crossing?: Crossing;
}

export interface Session {
  events: Event[];
  next?: Frame;
  waiting?: Role;
  ends: Record<Role, { status: Status; reason?: string; key: string }>;
}

const ADDRESSES = fromHex('02a1a2a3a4a5 02b1b2b3b4b5');
/** The paper's frames have no CRC, so damage reaches the protocol. */
const WAVEFORM = { phy: 'gnuradio', rate: 'qpsk', crc: false } as const;
const MESSAGE = 'Meter 17: 4,209 kWh';
const MOST_STEPS = 200;

const utf8 = (text: string) => new TextEncoder().encode(text);

function configuration({ scheme, keyBytes, wrongKey }: Setup, role: Role): Uint8Array {
  const key = counting(0, keyBytes);
  const suite = new Uint8Array(16);
  suite.set(utf8(scheme).subarray(0, suite.length));
  return concat(role === wrongKey ? flipBit(key, 0) : key, suite, ADDRESSES, new Uint8Array(8));
}

/** Flips a bit of the last byte in use, since damage to the zero filler teaches little. */
function corrupted(hex: string): string {
  const bytes = fromHex(hex);
  return toHex(flipBit(bytes, 8 * Math.max(0, bytes.findLastIndex(Boolean))));
}

class Stage {
  readonly events: Event[] = [];
  readonly queue: Frame[] = [];
  readonly ends: Record<Role, Endpoint>;
  readonly #names = new Map<string, string>();
  #draws = 0;
  #records = 0;
  /** The number of the message that each end sent last. */
  readonly #numbers = { client: 0, server: 0 };
  /** Why each end has refused frames since it last took one. */
  readonly #refusals = { client: new Set<string>(), server: new Set<string>() };

  constructor(
    module: WebAssembly.Module,
    private readonly setup: Setup,
  ) {
    const random = () => sha512(utf8(`${setup.seed} ${this.#draws++}`)).subarray(0, RANDOM_BYTES);
    this.ends = { client: new Endpoint(module, random), server: new Endpoint(module, random) };
    for (const role of ROLES) {
      this.ends[role].start(role, configuration(setup, role));
      this.#collect(role, 0);
    }
  }

  get waiting(): Role | undefined {
    return this.queue.length ? undefined : ROLES.find((role) => this.ends[role].isWaiting);
  }

  /** An end that runs out of tries cannot tell silence from answers that were no good. */
  reasonOf(role: Role): string | undefined {
    const { reason } = this.ends[role];
    const [own, others] = [this.#refusals[role], this.#refusals[peerOf(role)]];
    if (reason !== UNANSWERED || !(own.size || others.size)) return reason;
    if (own.has(NOT_AUTHENTIC)) return 'the answers had a wrong MIC';
    if (others.has(NOT_AUTHENTIC)) return 'its tries were refused for a wrong MIC';
    return 'no valid answer arrived';
  }

  /** A move that does not apply, as in an edited link, does nothing. */
  make(move: Move) {
    if (move === 'finish') return this.#finish();
    if (move === 'timeout') return this.#timeOut();
    if (move === 'record') return this.#protect();
    const isReplay = move.startsWith('replay');
    const replayed = isReplay ? this.events[Number(move.slice(6))] : undefined;
    const frame = isReplay ? replayed?.frame : this.queue.shift();
    if (!frame) return;
    const event = { role: frame.sender, name: frame.name, frame };
    if (move === 'drop') {
      this.events.push({ ...event, outcome: 'Dropped', accepted: false });
      return;
    }
    const index = this.events.length;
    const crossing = {
      hex: move === 'corrupt' ? corrupted(frame.hex) : (replayed?.crossing?.hex ?? frame.hex),
      waveform: WAVEFORM,
      channel: { snr_db: this.setup.snrDb },
      seed: this.setup.seed * 1000 + index,
      number: index,
    };
    const name =
      frame.name +
      (crossing.hex === frame.hex ? '' : ', corrupted') +
      (replayed ? ', replayed' : '');
    this.events.push({ ...event, name, crossing, ...this.#deliver(frame, crossing) });
  }

  #deliver({ sender, isRecord, name }: Frame, crossing: Crossing) {
    const arrival = cross(crossing);
    if (!arrival) return { outcome: 'Lost in the noise', accepted: false };
    const [receiver, bytes] = [peerOf(sender), fromHex(arrival.hex)];
    const noise = arrival.hex === crossing.hex ? '' : ' (damaged by noise)';
    const end = this.ends[receiver];
    if (isRecord) {
      const { message, refusal } = end.open(bytes);
      const opened = `Opened: “${new TextDecoder().decode(message)}”`;
      return { outcome: (refusal ? `Refused: ${refusal}` : opened) + noise, accepted: !refusal };
    }
    const refusal = end.receive(bytes);
    if (refusal) this.#refusals[receiver].add(refusal);
    else this.#refusals[receiver].clear();
    const answers = this.#collect(receiver, refusal ? undefined : Number(/\d+/.exec(name)));
    const refused = `Refused: ${refusal}${answers ? '; the last frame goes again' : ''}`;
    return { outcome: (refusal ? refused : 'Accepted') + noise, accepted: !refusal };
  }

  /** Frames carry no type, so a new one is numbered after the one that it answers. */
  #collect(sender: Role, answered?: number): number {
    const flight = this.ends[sender].flight().map(toHex);
    for (const hex of flight) {
      if (answered !== undefined) this.#numbers[sender] = answered + 1;
      if (!this.#names.has(hex)) this.#names.set(hex, `Message ${this.#numbers[sender]}`);
      this.queue.push({ sender, name: this.#names.get(hex)!, isRecord: false, hex });
    }
    return flight.length;
  }

  #timeOut() {
    const role = this.waiting;
    if (!role) return;
    const givesUp = this.ends[role].timeout();
    this.#collect(role);
    const outcome = givesUp ? `Gives up: ${this.reasonOf(role)}` : 'Tries again';
    this.events.push({ role, name: 'Time-out', outcome, accepted: false });
  }

  #protect() {
    if (this.ends.client.status !== 'established') return;
    const hex = toHex(this.ends.client.protect(utf8(MESSAGE)));
    this.queue.push({ sender: 'client', name: `Record ${this.#records++}`, isRecord: true, hex });
  }

  #finish() {
    for (let step = 0; step < MOST_STEPS && (this.queue.length || this.waiting); step++)
      this.make(this.queue.length ? 'deliver' : 'timeout');
  }
}

export function play(module: WebAssembly.Module, setup: Setup, moves: Move[]): Session {
  const stage = new Stage(module, setup);
  for (const move of moves) stage.make(move);
  const state = (role: Role) => ({
    status: stage.ends[role].status,
    reason: stage.reasonOf(role),
    key: toHex(stage.ends[role].trafficKey),
  });
  return {
    events: stage.events,
    next: stage.queue[0],
    waiting: stage.waiting,
    ends: { client: state('client'), server: state('server') },
  };
}
