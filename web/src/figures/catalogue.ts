/** The schemes, cores and chips, and how the pages name and colour them. */
import type {
  Build,
  CatalogueData,
  JobRequest,
  Kind,
  Operation,
  OwnChip,
  Part,
  Point,
  Target,
  Upload,
} from '../api/types';
import { seriesColour } from '../charts/palette';
import { figure, megahertz } from '../format/numbers';
import { targetOnBoard } from './board';
import { FUNCTION, isFunction } from './functions';
import { withOwnChips } from './own-chips';
import { isOnChip, type Place } from './place';
import { labeller, mergeSchemes, type Scheme } from './schemes';

/** Release 0.1 gave these parts the cycles of their bare cores, and its links still mean that. */
const FIRST_PARTS = ['atmega128', 'msp430f2013', 'msp430f2370', 'lm3s9d96', 'kl46z', 'k64f'];

export class Catalogue {
  /** Built in, then uploaded, then broken. */
  readonly schemes: Scheme[];
  /** Those that have a scheme. */
  readonly kinds: Kind[];
  readonly targets: Target[];
  readonly parts: Part[];
  readonly levels: string[];
  /** An implementation's name, with the owner's where several people use it. */
  readonly label: ReturnType<typeof labeller>;

  constructor(
    data: CatalogueData,
    readonly uploads: Upload[],
    /** From users' files. They are found by name, but are in none of the lists of targets. */
    readonly ownChips: OwnChip[] = [],
  ) {
    const rank = ({ standing }: Scheme) => Number(standing === 'broken');
    const schemes = withOwnChips(mergeSchemes(data, uploads), data.targets, ownChips);
    this.schemes = schemes.sort((a, b) => rank(a) - rank(b));
    this.kinds = data.kinds.filter(({ name }) => this.ofKind(name).length);
    this.targets = data.targets;
    this.parts = data.parts;
    this.levels = data.levels;
    this.label = labeller(uploads);
  }

  /** Cores and chips, without the host. */
  get simulated(): Target[] {
    return this.targets.filter((target) => target.accuracy !== 'timed');
  }

  /** The bare cores, whose memory never waits. */
  get cores(): Target[] {
    return this.simulated.filter(({ name, core }) => name === core);
  }

  /** With the ATmega128, which is a core too. */
  get chips(): Target[] {
    return this.targets.filter(({ name, part }) => name === part);
  }

  /** Those whose schemes all do the same work, so that a chart can rank them. */
  get chartedKinds(): Kind[] {
    return this.kinds.filter(({ name }) => name !== FUNCTION);
  }

  kind(name: string): Kind | undefined {
    return this.kinds.find((kind) => kind.name === name);
  }

  operation(kind: string, name: string): Operation | undefined {
    return this.kind(kind)?.operations.find((operation) => operation.name === name);
  }

  /** What an XOF is asked for unless the user says otherwise; 0 for other kinds. */
  usualOutputBytes(kind: string): number {
    return this.kind(kind)?.operations[0]?.usual_output_bytes ?? 0;
  }

  /** Whether a point has no associated data, and the usual length of output. */
  isPlain(point: Point, kind: string): boolean {
    return !point.ad_bytes && point.output_bytes === this.usualOutputBytes(kind);
  }

  /** Each with only the operations that are compared under that kind. */
  ofKind(kind: string): Scheme[] {
    return this.schemes.flatMap((scheme) => {
      const operations = scheme.operations_by_kind[kind];
      return operations ? { ...scheme, operations } : [];
    });
  }

  scheme(name: string): Scheme | undefined {
    return this.schemes.find((scheme) => scheme.name === name);
  }

  isBroken(scheme: string): boolean {
    return this.scheme(scheme)?.standing === 'broken';
  }

  upload(id: string | null | undefined): Upload | undefined {
    return this.uploads.find((upload) => upload.id === id);
  }

  shipped(name: string): Target | undefined {
    return this.targets.find((target) => target.name === name);
  }

  ownChip(name: string | null | undefined): OwnChip | undefined {
    return this.ownChips.find(({ target }) => target.name === name);
  }

  target(name: string): Target | undefined {
    return this.shipped(name) ?? this.ownChip(name)?.target;
  }

  part(name: string | null | undefined): Part | undefined {
    return this.parts.find((part) => part.name === name) ?? this.ownChip(name)?.part;
  }

  /** A chip's own memory and current, or those of the chip that stands in for a bare core. */
  partFor(target: string): Part | undefined {
    return this.part(this.target(target)?.part);
  }

  /** Whose cycles a link means that names only this part. */
  linkedTarget(part: Part): string {
    return FIRST_PARTS.includes(part.name) ? part.target : part.name;
  }

  /** One of the catalogue's targets, at its usual clock unless another is given. */
  place(target: string, mhz: number | null = null): Place {
    const { core, mhz: usual } = this.target(target)!;
    return { target, core, mhz: mhz ?? usual };
  }

  /** The clock to keep when the target changes: only bare cores share one. */
  keptClock(from: string, to: string, mhz: number | null): number | null {
    return [from, to].some((name) => isOnChip(this.place(name))) ? null : mhz;
  }

  title(scheme: string): string {
    return this.scheme(scheme)?.title ?? scheme;
  }

  targetTitle(target: string): string {
    const onBoard = targetOnBoard(target);
    if (onBoard) return `${this.targetTitle(onBoard)} board`;
    // A copy of a chip's file often keeps that chip's title.
    return this.shipped(target)?.title ?? target;
  }

  /** With the clock, where that decides the cycles. */
  placeTitle(place: Place): string {
    return this.targetTitle(place.target) + (isOnChip(place) ? ` at ${megahertz(place.mhz)}` : '');
  }

  colour(scheme: string): string {
    const index = this.scheme(scheme)?.colour;
    return index === undefined ? 'var(--muted)' : seriesColour(index);
  }

  /** The implementation, and whatever else sets this build apart from the usual one. */
  build(point: Point): string {
    const isUsual = point.compiler === this.target(point.core)?.compilers[0];
    const marks = [
      this.label(point),
      isUsual ? '' : point.compiler,
      ...point.core_options,
      point.profile,
    ];
    return marks.filter(Boolean).join(' · ');
  }

  name(point: Point): string {
    return `${this.title(point.scheme)}${isFunction(point) ? '() of' : ''} ${this.build(point)}`;
  }

  /** The jobs that measure these builds: one for the built-in ones, and one for each upload. */
  requests(conditions: JobRequest, builds: Build[]): JobRequest[] {
    const owners = builds.map(({ upload_id }) => upload_id ?? undefined);
    const own = conditions.targets?.flatMap((name) => this.ownChip(name) ?? [])[0];
    return distinct(owners).map((upload_id) => ({
      ...conditions,
      ...(own && { own_chip: own.chip }),
      upload_id,
      scheme: builds
        .filter((_, i) => owners[i] === upload_id)
        .map((it) => `${it.scheme}/${it.implementation}`),
    }));
  }

  /** Why a chip cannot run at this clock, if it cannot. */
  clockRefusal(place: Place): string | undefined {
    const chip = isOnChip(place) ? this.target(place.target) : undefined;
    if (!chip?.max_mhz) return undefined;
    const { title, min_mhz, max_mhz } = chip;
    if (place.mhz <= max_mhz && place.mhz >= (min_mhz ?? 0)) return undefined;
    const range =
      min_mhz === max_mhz
        ? `${megahertz(max_mhz)} only`
        : place.mhz > max_mhz
          ? `${megahertz(max_mhz)} at most`
          : `${megahertz(min_mhz!)} at least`;
    return `The ${title} runs at ${range}, not at ${megahertz(place.mhz)}.`;
  }

  /** What a bare core's time at this clock leaves out on a part. */
  clockCaveat(place: Place, part: Part | undefined): string | undefined {
    if (!part || isOnChip(place)) return undefined;
    const { title, max_mhz, zero_wait_mhz } = part;
    if (place.mhz > max_mhz) return `The ${title} runs at no more than ${figure(max_mhz)} MHz.`;
    if (place.mhz <= zero_wait_mhz) return undefined;
    const when = zero_wait_mhz ? `Above ${figure(zero_wait_mhz)} MHz` : 'At any clock';
    return `${when} the ${title}'s flash needs wait states, which these figures leave out.`;
  }
}

export const distinct = <T>(values: T[]) => [...new Set(values)];
