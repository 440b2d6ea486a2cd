/** The pages. A new one is a folder beside this file and an entry here. */
import type { Component } from 'svelte';
import type { Catalogue } from '../figures/catalogue';
import type { Listing } from '../frame/places';
import ComparePage from './compare/ComparePage.svelte';

export interface Page extends Listing {
  /** Each page but the first is a chunk of its own, fetched on its first visit. */
  load: () => Promise<{ default: Component<{ catalogue: Catalogue }> | Component }>;
  /** The page follows the device, and has its bar. `any` takes the host too. */
  device?: 'powered' | 'simulated' | 'any';
  /** Its device may also be a chip from a user's own file. */
  takesOwnChip?: boolean;
  /** The section of the manual that explains the page, and the one on what fails there. */
  manual: string;
  trouble?: string;
  /** Left out of a static export. */
  needsServer?: boolean;
  /** The WebAssembly that it runs, which a first start builds behind the server. */
  runs?: ('ciphers' | 'modem')[];
}

export const PAGES: Page[] = [
  {
    path: 'compare',
    title: 'Ranking',
    place: 'Compare',
    // It comes with the frame: apart, what it shares with other pages would be sixty small files.
    load: async () => ({ default: ComparePage }),
    device: 'any',
    takesOwnChip: true,
    manual: 'reference/dashboard#reading-the-charts',
  },
  {
    path: 'chips',
    title: 'Chips',
    place: 'Compare',
    load: () => import('./chips/ChipsPage.svelte'),
    manual: 'explanations/chips',
  },
  {
    path: 'scheme',
    title: 'Schemes',
    place: 'Compare',
    load: () => import('./scheme/SchemePage.svelte'),
    device: 'any',
    manual: 'reference/schemes',
  },
  {
    path: 'result',
    title: 'Result',
    place: 'Compare',
    load: () => import('./result/ResultPage.svelte'),
    unlisted: true,
    manual: 'reference/results',
    trouble: 'how-to/troubleshooting#the-code-gets-no-figure',
  },
  {
    path: 'choose',
    title: 'Choose',
    place: 'Choose',
    load: () => import('./choose/ChoosePage.svelte'),
    device: 'simulated',
    takesOwnChip: true,
    manual: 'how-to/choose',
  },
  {
    path: 'editor',
    title: 'Editor',
    place: 'Your code',
    load: () => import('./editor/EditorPage.svelte'),
    device: 'simulated',
    needsServer: true,
    manual: 'how-to/editor',
    trouble: 'how-to/troubleshooting#the-code-gets-no-figure',
  },
  {
    path: 'uploads',
    title: 'Uploads',
    place: 'Your code',
    load: () => import('./uploads/UploadsPage.svelte'),
    needsServer: true,
    manual: 'how-to/upload',
    trouble: 'how-to/troubleshooting#the-code-gets-no-figure',
  },
  {
    path: 'handshake',
    title: 'Handshakes',
    place: 'Over the air',
    load: () => import('./handshake/HandshakePage.svelte'),
    runs: ['ciphers', 'modem'],
    device: 'simulated',
    manual: 'how-to/handshake',
    trouble: 'how-to/troubleshooting#a-handshake-is-not-established',
  },
  {
    path: 'radio',
    title: 'Radio',
    place: 'Over the air',
    load: () => import('./radio/RadioPage.svelte'),
    runs: ['ciphers', 'modem'],
    manual: 'how-to/recording',
    trouble: 'how-to/troubleshooting#a-recording-gives-no-frames',
  },
  {
    path: 'papers',
    title: 'Tables',
    place: 'Papers',
    load: () => import('./papers/PapersPage.svelte'),
    manual: 'explanations/papers',
  },
  {
    path: 'macs',
    title: 'MACs',
    place: 'Papers',
    load: () => import('./macs/MacsPage.svelte'),
    device: 'simulated',
    manual: 'explanations/macs',
  },
  {
    path: 'energy',
    title: 'Energy',
    place: 'Papers',
    load: () => import('./energy/EnergyPage.svelte'),
    device: 'powered',
    manual: 'explanations/energy',
  },
  {
    path: 'hardware',
    title: 'FPGA',
    place: 'Papers',
    load: () => import('./hardware/HardwarePage.svelte'),
    manual: 'explanations/fpga',
  },
  {
    path: 'vectors',
    title: 'Vectors',
    load: () => import('./vectors/VectorsPage.svelte'),
    runs: ['ciphers'],
    manual: 'how-to/vectors',
    trouble: 'reference/vector-files',
  },
  {
    path: 'jobs',
    title: 'Jobs',
    load: () => import('./jobs/JobsPage.svelte'),
    needsServer: true,
    manual: 'reference/server#jobs',
    trouble: 'how-to/troubleshooting#a-job-fails-or-waits',
  },
  {
    path: 'manual',
    title: 'Manual',
    load: () => import('./manual/ManualPage.svelte'),
    manual: 'index',
    unlisted: true,
  },
];
