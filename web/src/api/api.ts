/** The routes that the dashboard calls. */
import { address, request } from './http';
import { live } from './live.svelte';
import { IS_STATIC } from './mode';
import type * as T from './types';

const get = <Answer>(path: string) => request<Answer>('GET', path);
const part = encodeURIComponent;

async function change<Answer>(method: string, path: string, body?: object) {
  const answer = await request<Answer>(method, path, body);
  live.refresh();
  return answer;
}

/** For answers that stay the same while the page is open. A failure is not kept. */
function once<Answer>(path: string) {
  let kept: Promise<Answer> | undefined;
  return () =>
    (kept ??= get<Answer>(path).catch((error) => {
      kept = undefined;
      throw error;
    }));
}

/** A gap that refutes holds at every operation, length and level. */
const REFUTED_FIELDS = ['upload_id', 'scheme', 'implementation', 'target'];
const exportedFigures = once<T.Figures>('figures');

async function figures(filter: T.FigureFilter): Promise<T.Figures> {
  const wanted = Object.entries(filter).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  if (!IS_STATIC) return get(`figures?${new URLSearchParams(wanted)}`);
  const all = await exportedFigures();
  const ignores = (row: Record<string, unknown>, name: string) =>
    !(name in row) || (row.refutes && !REFUTED_FIELDS.includes(name));
  const matches = (row: Record<string, unknown>) =>
    wanted.every(([name, value]) => ignores(row, name!) || String(row[name!]) === value);
  return { ...all, figures: all.figures.filter(matches), gaps: all.gaps.filter(matches) };
}

const exportedLeaks = once<T.CurrentLeak[]>('leakage');

async function leakage({ target, mhz }: { target: string; mhz?: number }) {
  const query = `target=${part(target)}${mhz ? `&mhz=${mhz}` : ''}`;
  if (!IS_STATIC) return get<T.CurrentLeak[]>(`leakage?${query}`);
  return (await exportedLeaks()).filter(
    (leak) => leak.target === target && (!mhz || !leak.is_on_chip || leak.mhz === mhz),
  );
}

export const api = {
  catalogue: once<T.CatalogueData>('catalogue'),
  published: once<T.Published>('published'),
  figures,
  leakage,
  /** The folder for firmware. A static export has a chip's for its usual clock only. */
  sourceAddress: (point: T.Build & { target: string }, mhz?: number) =>
    address(`source/${point.scheme}/${point.implementation}/${point.target}`, 'zip') +
    (IS_STATIC ? '' : `?layout=firmware${mhz ? `&mhz=${mhz}` : ''}`),

  chips: once<T.Chips>('chips'),
  ownChips: () => request<T.OwnChip[]>('GET', 'own-chips'),
  chipAddress: (name: string) => `${IS_STATIC ? 'data' : 'api'}/chips/${name}.toml`,
  readChip: (file_name: string, text: string) =>
    request<T.Chip>('POST', 'chips/read', { file_name, text }),

  result: (id: string) => get<T.ResultInFull>(`results/${part(id)}`),
  profile: (id: number) => get<T.Profile>(`results/${id}/profile`),
  makeProfile: (id: number) => change<T.Accepted>('POST', `results/${id}/profile`),

  fieldStudy: () => get<T.FieldStudy>('field-study'),
  runFieldStudy: () => change<T.Accepted>('POST', 'field-study'),

  hardware: () => get<T.Hardware>('hardware'),
  synthesise: (request: T.SynthesisRequest) => change<T.Accepted>('POST', 'hardware/jobs', request),

  reproduction: (paper: string) => get<T.Reproduction>(`papers/${paper}`),
  measurePaper: (paper: string) => change<T.Accepted>('POST', `papers/${paper}`),

  jobs: () => get<T.JobSummary[]>('jobs'),
  jobsNamed: (ids: string[]) => get<T.JobSummary[]>(`jobs?id=${ids.map(part).join('&id=')}`),
  fill: (place: T.FilledPlace, target?: string) =>
    request<T.Filling>('POST', 'fill', { place, target }),
  job: (id: string) => get<T.Job>(`jobs/${part(id)}`),
  jobEvents: (id: string) => new EventSource(`api/jobs/${part(id)}/events`),
  submit: (job: T.JobRequest) => change<T.Accepted>('POST', 'jobs', job),
  cancel: (id: string) => change<T.JobSummary>('DELETE', `jobs/${id}`),
  runAgain: (id: string) => change<T.Accepted>('POST', `jobs/${id}/again`),
  workers: () => get<T.Workforce>('workers'),

  uploads: () => get<T.Upload[]>('uploads'),
  upload: (id: string) => get<T.UploadInFull>(`uploads/${part(id)}`),
  exampleAddress: 'api/uploads/example.zip',
  sendUpload: (form: FormData) => change<T.NewUpload>('POST', 'uploads', form),
  publish: (id: string, published: boolean) =>
    change<T.Upload>('PATCH', `uploads/${id}`, { published }),
  deleteUpload: (id: string) => change<void>('DELETE', `uploads/${id}`),

  session: () => get<T.Session>('session'),
  signIn: (token: string) => change<T.Session>('POST', 'session', { token }),
  signOut: () => change<void>('DELETE', 'session'),
};
