/** What the user chose for a recording, and what the modem is asked for then. */
import { readNumber } from '../../format/reading';
import { UNITS } from '../../format/units';
import type { Recording } from '../../radio/recording-files';
import type { Waveform, SampleType, Source } from '../../radio/types';

const DEFAULTS = {
  phy: 'gnuradio',
  rate: 'qpsk',
  crc: true,
  scramble: false,
  pilots: 'fixed',
} as const;

export const MEGA_FIELDS = {
  sampleRate: 'Recorded at, Msample/s',
  signalRate: 'Sent at, Msample/s',
  offset: 'Off centre, MHz',
};

/** The modem says which rates and offsets it cannot use. */
const MEGA = { unit: UNITS.megahertz, min: -Infinity, max: Infinity };

export const readMega = (text: string) => (text.trim() ? readNumber(text, MEGA) : undefined);

/** As typed or picked; empty where nothing is. */
export interface Choices extends Record<keyof typeof MEGA_FIELDS | 'channel', string> {
  sampleType: SampleType | '';
  swapIq: boolean;
  waveform: Partial<Waveform>;
}

export const noChoices = (): Choices => ({
  sampleType: '',
  channel: '',
  sampleRate: '',
  signalRate: '',
  offset: '',
  swapIq: false,
  waveform: {},
});

export const settingsOf = (recording: Recording, choices: Choices) => ({
  ...DEFAULTS,
  ...recording.settings,
  ...choices.waveform,
});

/** What to ask the modem for, or else what to ask the user. */
export function requestOf(
  recording: Recording,
  choices: Choices,
): { source: Source; waveform: Waveform } | { question: string } {
  const { name, layout } = recording;
  const sample_type = recording.sampleType ?? choices.sampleType;
  if (!sample_type) {
    return { question: `${name} does not say what its samples are: choose their type.` };
  }
  if (layout && layout.channels > 1 && !choices.channel) {
    return { question: `${name} has ${layout.channels} channels: choose one.` };
  }
  const mega = (field: keyof typeof MEGA_FIELDS) => {
    const value = readMega(choices[field])?.value;
    return value && 1e6 * value;
  };
  const fields = Object.keys(MEGA_FIELDS) as (keyof typeof MEGA_FIELDS)[];
  const wrong = fields.find((field) => readMega(choices[field])?.problem);
  if (wrong) return { question: `“${MEGA_FIELDS[wrong]}” takes a number, such as 2.5 or 500 k.` };

  const settings = settingsOf(recording, choices);
  const tuning = {
    sample_rate: recording.sampleRate ?? mega('sampleRate'),
    signal_rate: mega('signalRate'),
    offset_hz: mega('offset'),
    swap_iq: choices.swapIq,
  };
  return {
    source: { sample_type, layout, channel: Number(choices.channel), tuning },
    waveform: settings.phy === '80211a' ? { phy: settings.phy } : settings,
  };
}
