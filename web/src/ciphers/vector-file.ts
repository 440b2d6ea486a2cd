/**
 * Reads NIST LWC known-answer text and CAVP `.rsp` files.
 * The runner's `vector_file.py` is its twin; both are held to `vector_file_cases.json`.
 */
import { concat, fromHex, NO_BYTES } from './bytes';
import type { Kind } from './kind';
import { kindNamed, KINDS } from './kinds';
import { claims } from './layout';
import type { Vector } from './vector';

export const MAX_BYTES = 64 << 20;

/** The label by which a value is known here, however the file spells it. */
type Field = string;
type Data = Partial<Record<Field, Uint8Array>>;

const INPUTS: Record<Field, string[]> = {
  Count: [],
  Key: [],
  Nonce: ['iv', 'npub'],
  AD: ['aad', 'adata'],
  PT: ['plaintext', 'payload', 'msg', 'message'],
  Len: [],
  Result: [],
};
const OUTPUTS = Object.fromEntries(KINDS.flatMap(({ layout }) => Object.entries(layout.output)));
const OUTPUT_FIELDS = Object.keys(OUTPUTS);
const FIELD_OF_LABEL = new Map(
  Object.entries({ ...INPUTS, ...OUTPUTS }).flatMap(([field, spellings]) =>
    [field.toLowerCase(), ...spellings].map((label) => [label, field]),
  ),
);
/** CAVP's sizes, which hold until they are set again. */
const SIZE_LABELS = ['alen', 'plen', 'mlen', 'nlen', 'tlen', 'klen'];
// eslint-disable-next-line no-control-regex
const [BINARY, DOS_END] = [/[\x00-\x08\x0e-\x1f]/, /\x1a$/];
const CUT_SHORT = 'Is the file cut short?';

class Problem extends Error {
  constructor(line: number, cause: string) {
    super(`line ${line}: ${cause}`);
  }
}

interface OpenRecord {
  line: number;
  data: Data;
  /** Count and Len; Result as 1 or 0. */
  numbers: Partial<Record<Field, number>>;
}

const has = (record: OpenRecord, field: Field) => field in record.data || field in record.numbers;
const hasOutput = ({ data }: OpenRecord) => OUTPUT_FIELDS.some((field) => field in data);

export function refuseOversized(size: number, name: string) {
  if (size > MAX_BYTES)
    throw new Error(`${name} is larger than the limit of ${MAX_BYTES >> 20} MiB.`);
}

/** Never empty: what cannot be read throws, with the line and the cause. */
export function readVectors(data: Uint8Array, name: string): Vector[] {
  refuseOversized(data.length, name);
  const reader = new Reader();
  try {
    const lines = decode(data)
      .replace(DOS_END, '')
      .split(/\r\n|\r|\n/);
    lines.forEach((line, index) => reader.readLine(line, index + 1));
    reader.finish(lines.at(-1) ? lines.length : undefined);
  } catch (error) {
    throw error instanceof Problem ? new Error(`${name}, ${error.message}`) : error;
  }
  if (reader.vectors.length) return reader.vectors;
  throw new Error(`${name} has no records. Expected lines such as 'Key = 000102'.`);
}

/** UTF-16 shows by its byte order mark or, without one, by the zero half of ASCII. */
function decode(data: Uint8Array): string {
  const [a, b, c, d] = data;
  const little = (a === 0xff && b === 0xfe) || (b === 0 && d === 0);
  const big = (a === 0xfe && b === 0xff) || (a === 0 && c === 0);
  return new TextDecoder(little ? 'utf-16le' : big ? 'utf-16be' : 'utf-8').decode(data);
}

class Reader {
  vectors: Vector[] = [];
  /** Until then, any text is a title. */
  private started = false;
  private sizes: Record<string, number> = {};
  /** Given once for the records of a section. */
  private shared: Data = {};
  private section: Vector[] = [];
  /** The section gives each tag a line of its own. */
  private tagsApart = false;
  private record?: OpenRecord;

  readLine(raw: string, line: number) {
    if (BINARY.test(raw)) throw new Problem(line, 'this is binary data, not text.');
    const text = raw.split(/#|\/\//, 1)[0]!.replace(/[ \t\v\f\u00a0\ufeff]+/g, '');
    const [, label = '', value = ''] = /^([A-Za-z]+)=([^=]*)$/.exec(text) ?? [];
    const field = FIELD_OF_LABEL.get(label.toLowerCase());
    if (text.startsWith('[') && text.endsWith(']')) {
      this.openSection(text.slice(1, -1), line);
    } else if (SIZE_LABELS.includes(label.toLowerCase())) {
      if (this.record && hasOutput(this.record)) this.close();
      this.sizes[label.toLowerCase()] = readNumber(label, value, line);
    } else if (field) {
      this.assign(field, label, value, line);
    } else if (text.toUpperCase() === 'FAIL' && this.record) {
      this.record.numbers.Result = 0;
    } else if (this.started && label) {
      throw new Problem(line, `the label '${label.slice(0, 40)}' is not known.`);
    } else if (this.started && !/^[-=*_]*$/.test(text)) {
      throw new Problem(line, `expected 'Label = value'. ${CUT_SHORT}`);
    }
  }

  /** `cutAt` is the last line if nothing ends it, so that its value may be incomplete. */
  finish(cutAt?: number) {
    this.close();
    const last = this.section.pop();
    const [usual, ...others] = new Set(this.section.map(fixedLength));
    if (
      cutAt &&
      last?.valid &&
      usual !== undefined &&
      !others.length &&
      fixedLength(last) < usual
    ) {
      throw new Problem(cutAt, `the last value is too short. ${CUT_SHORT}`);
    }
  }

  private openSection(text: string, line: number) {
    this.close();
    [this.shared, this.section, this.tagsApart] = [{}, [], false];
    for (const [, label = '', value = ''] of text.matchAll(/([A-Za-z]+)=([^,]*)/g)) {
      const name = label.toLowerCase();
      if (SIZE_LABELS.includes(name)) this.sizes[name] = readNumber(label, value, line);
      this.tagsApart ||= name === 'taglen';
    }
  }

  private assign(field: Field, label: string, value: string, line: number) {
    this.started = true;
    const open = this.record;
    if (open && field === 'Count' && !has(open, 'Count') && !hasOutput(open)) {
      Object.assign(this.shared, open.data);
      this.record = undefined;
    } else if (
      open &&
      (field === 'Count' || has(open, field) || (field in this.shared && hasOutput(open)))
    ) {
      this.close();
    }
    const record = (this.record ??= { line, data: {}, numbers: {} });
    if (field === 'Result') {
      if (!/^[PF]/i.test(value)) throw new Problem(line, `${label} must be Pass or Fail.`);
      record.numbers.Result = Number(/^P/i.test(value));
    } else if (field === 'Count' || field === 'Len') {
      record.numbers[field] = readNumber(label, value, line);
    } else {
      record.data[field] = readHex(label, value, line);
    }
  }

  private close() {
    if (!this.record) return;
    const vector = this.toVector(this.record);
    this.vectors.push(vector);
    this.section.push(vector);
    this.record = undefined;
  }

  private toVector({ line, numbers, data: own }: OpenRecord): Vector {
    const data = { ...this.shared, ...own };
    const valid = numbers.Result !== 0;
    const { name, layout } = kindOf(data, line);
    const outputs = Object.keys(layout.output);
    const tags = outputs.slice(1);
    this.tagsApart ||= tags.some((field) => field in data);
    const needed = [
      ...(layout.needed ?? []),
      ...(valid || !layout.outputHoldsMessage ? ['PT'] : []),
      ...(this.tagsApart ? tags : []),
    ];
    const missing = needed.find((field) => !data[field]);
    if (missing) {
      const shown = missing === 'PT' && 'Msg' in layout.written ? 'Msg' : missing;
      throw new Problem(line, `this record has no ${shown}. ${CUT_SHORT}`);
    }

    // CAVP writes 00 for a value whose length is 0.
    const sized = (value = NO_BYTES, ...lengths: (number | undefined)[]) =>
      value.length === 1 && value[0] === 0 && lengths.includes(0) ? NO_BYTES : value;
    const message = sized(data.PT, numbers.Len, this.sizes.plen, this.sizes.mlen);
    if (numbers.Len !== undefined && numbers.Len !== 8 * message.length) {
      throw new Problem(line, `Len is ${numbers.Len} bits, but Msg has ${8 * message.length}.`);
    }
    return {
      key: data.Key ?? NO_BYTES,
      nonce: data.Nonce ?? NO_BYTES,
      ad: sized(data.AD, this.sizes.alen),
      message,
      output: concat(...outputs.map((field) => data[field] ?? NO_BYTES)),
      valid,
      count: numbers.Count ?? this.vectors.length + 1,
      line,
      kind: name,
    };
  }
}

function kindOf(data: Data, line: number): Kind {
  const kind = KINDS.find(({ layout }) => claims(layout, Object.keys(data)));
  if (kind) return kind;
  const labels = `${OUTPUT_FIELDS.slice(0, -1).join(', ')} or ${OUTPUT_FIELDS.at(-1)}`;
  throw new Problem(line, `this record has no ${labels}. ${CUT_SHORT}`);
}

/** The part of the output that does not grow with the message. */
function fixedLength({ kind, output, message }: Vector): number {
  return output.length - (kindNamed(kind)!.layout.outputGrows ? message.length : 0);
}

function readNumber(label: string, value: string, line: number): number {
  if (!/^[0-9]{1,9}$/.test(value)) throw new Problem(line, `${label} must be a whole number.`);
  return Number(value);
}

function readHex(label: string, value: string, line: number): Uint8Array {
  try {
    return fromHex(value);
  } catch (error) {
    const cause = `${label} ${(error as Error).message}`;
    throw new Problem(line, cause.includes('odd number') ? `${cause} ${CUT_SHORT}` : cause);
  }
}
