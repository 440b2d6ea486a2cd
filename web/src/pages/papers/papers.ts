import type { ReproducedRow } from '../../api/types';
import { distinct } from '../../figures/catalogue';
import { count, figure } from '../../format/numbers';

/** Each paper, its section of the manual's page, and the pages that go further. */
export const PAPERS = {
  'yi-gong-mandal': {
    label: 'Yi, Gong and Mandal: handshakes',
    section: 'the-handshakes-of-yi-gong-and-mandal',
    pages: [
      { path: 'handshake', label: 'Watch its handshakes' },
      { path: 'radio', label: 'See its radio at work' },
    ],
  },
  'duval-leurent': {
    label: 'Duval and Leurent: MACs',
    section: 'the-macs-of-duval-and-leurent',
    pages: [{ path: 'macs', label: 'See its bounds and crossovers plotted' }],
  },
  'mathur-subbalakshmi': {
    label: 'Mathur and Subbalakshmi: energy',
    section: 'the-hd-cipher-of-mathur-and-subbalakshmi',
    pages: [{ path: 'energy', label: 'Set your own clock, voltage and current' }],
  },
  'aziz-ikram': {
    label: 'Aziz and Ikram: the FPGA core',
    section: 'the-aes-core-of-aziz-and-ikram',
    pages: [{ path: 'hardware', label: 'Synthesise the other designs' }],
  },
};

const twoDecimals = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });

export type PaperId = keyof typeof PAPERS;

/** With as many digits as the papers print, so that a figure can be checked against them. */
export function shown(value: ReproducedRow['ours']): string {
  if (typeof value !== 'number') return value ?? '–';
  if (value !== 0 && Math.abs(value) < 0.001) return value.toExponential(1);
  return Math.abs(value) < 1 ? figure(value) : twoDecimals.format(value);
}

export interface PaperTable {
  title: string;
  /** What sets it apart within its family. */
  aspect: string;
  rows: ReproducedRow[];
}

/** Tables whose titles agree up to a colon share a card, or the page would never end. */
export function familiesOf(rows: ReproducedRow[]): PaperTable[][] {
  const tables = distinct(rows.map((row) => row.table)).map((title) => {
    const [family, aspect = ''] = title.split(': ');
    return { title, family, aspect, rows: rows.filter((row) => row.table === title) };
  });
  return distinct(tables.map(({ family }) => family)).map((name) =>
    tables.filter(({ family }) => family === name),
  );
}

/** Where the second figure is the paper's too, or only worked out from it, it is not headed as ours. */
export function headingsOf(rows: ReproducedRow[]) {
  const isShared = distinct(rows.map((row) => row.headings.join())).length === 1;
  const [published, ours] = isShared ? rows[0]!.headings : ['Published', 'Ours'];
  return { published, ours, origin: ours === 'Ours' ? 'Ours is' : 'Basis' };
}

export const originOf = ({ implementation, accuracy }: ReproducedRow) =>
  [implementation, accuracy === 'published' ? 'from the paper’s own figures' : accuracy]
    .filter(Boolean)
    .join(', ');

const isContested = (row: ReproducedRow) => row.better && row.ratio !== null;

const awaitsContest = (row: ReproducedRow) => row.better && row.ours === null;

/** What stands in place of an empty list of losses. */
export function noLosses(rows: ReproducedRow[]): string {
  const measured = rows.filter(isContested).length;
  if (measured) return `We lose none of the ${count(measured, 'row')} that can be compared so far`;
  return rows.some(awaitsContest)
    ? 'Not measured yet, so there is no loss or lead to show'
    : 'No row of this paper is a contest';
}

export function tally(rows: ReproducedRow[]) {
  const contests = rows.filter(isContested);
  const losses = contests.filter((row) => row.is_loss);
  const savedBySmall = losses.filter(
    (row) => row.small !== null && row.small <= Number(row.published),
  );
  const measured = rows.filter((row) => row.ours !== null);
  const contested = [
    {
      label: 'We lead or draw',
      value: figure(contests.length - losses.length),
      note: 'checks and derived rows do not count',
    },
    {
      label: 'We lose',
      value: figure(losses.length),
      note: savedBySmall.length
        ? `our small code leads in ${savedBySmall.length} of these`
        : undefined,
    },
  ];
  return [
    { label: 'Rows', value: figure(rows.length) },
    { label: 'With our figure', value: figure(measured.length) },
    ...(contests.length ? contested : []),
    ...(!contests.length && rows.some(awaitsContest)
      ? [{ label: 'We lead or lose', value: 'not measured' }]
      : []),
  ];
}
