/** The figures of one set of conditions, narrowed by the page's filters: what every chart draws. */
import type {
  Build,
  Figure,
  Figures,
  Gap,
  Point,
  Published,
  PublishedFigure,
} from '../../api/types';
import type { Mark } from '../../charts/marks';
import { tableOf, type Cell } from '../../charts/table';
import type { Catalogue } from '../../figures/catalogue';
import { checkColumn, isUnconfirmed, withCheck } from '../../figures/checked';
import type { Reason } from '../../figures/gaps';
import { METRICS, type Metric } from '../../figures/metrics';
import { isAt, isOnChip, placesOf, type Place } from '../../figures/place';
import { buildOf, implementationsOn, lengthRefusal, type Scheme } from '../../figures/schemes';
import { isSameBuild } from '../../figures/series';
import { aboutLink, soundFirst, standingColumn, withStanding } from '../../figures/standing';
import { megahertz } from '../../format/numbers';
import { href } from '../../url/href';
import type { Conditions } from './conditions';
import type { Values } from './state';

export interface Loaded {
  /** Kept with the figures, so that a title never runs ahead of the data under it. */
  conditions: Conditions;
  /** At the conditions' length on every target, or on their own at every length. */
  answer: Figures;
  published: Published;
}

export interface Missing extends Build {
  reason: Reason;
  message: string;
  refutes: boolean;
}

export type AnyFigure = Figure | PublishedFigure;

export class Comparison {
  readonly conditions: Conditions;
  readonly schemes: Scheme[];
  readonly metric: Metric;
  readonly mhz: number;
  readonly figures: Figure[];
  /** Those on the conditions' target, and on a chip at their clock. */
  readonly here: Figure[];
  /** At every length. A board's figures hold at its own clock only. */
  readonly publishedOnTarget: PublishedFigure[];
  readonly publishedHere: PublishedFigure[];
  /** Those of this chip that belong to another clock, or to its bare core. */
  readonly publishedElsewhere: PublishedFigure[];
  private readonly gaps: Gap[];

  constructor(
    readonly catalogue: Catalogue,
    private readonly loaded: Loaded,
    private readonly values: Values,
  ) {
    const { kind, operation, target, bytes, ad } = (this.conditions = loaded.conditions);
    this.mhz = this.conditions.mhz;
    this.metric = METRICS[values.metric];
    this.schemes = catalogue
      .ofKind(kind)
      .filter((scheme) => scheme.operations.includes(operation))
      .filter(({ name }) => !values.schemes.length || values.schemes.includes(name));

    const names = new Set(this.schemes.map(({ name }) => name));
    const wanted = (point: Point) => names.has(point.scheme) && this.allows(point);
    this.figures = loaded.answer.figures.filter(wanted);
    this.gaps = loaded.answer.gaps.filter(wanted);
    this.here = this.figures.filter((figure) => isAt(figure, this.conditions));
    // NIST also measured schemes that are not built in.
    const isOther = (it: PublishedFigure) =>
      it.kind === kind && !values.schemes.length && !catalogue.scheme(it.scheme);
    const published = (values.published === 'shown' ? loaded.published.figures : []).filter(
      (it) =>
        (names.has(it.scheme) || isOther(it)) && it.operation === operation && it.ad_bytes === ad,
    );
    const isHere = (it: PublishedFigure) =>
      it.target === target && (it.mhz ?? this.mhz) === this.mhz;
    this.publishedOnTarget = published.filter(isHere);
    this.publishedHere = this.publishedOnTarget.filter((it) => it.message_bytes === bytes);
    this.publishedElsewhere = published.filter((it) => it.part === target && !isHere(it));
  }

  private allows(build: Build): boolean {
    const { implementations } = this.values;
    return !implementations.length || implementations.includes(this.catalogue.label(build));
  }

  /** The scheme's implementations that a core offers and the filters allow. */
  builds(scheme: Scheme, target = this.conditions.target) {
    return implementationsOn(scheme, target, this.conditions.operation)
      .map((implementation) => buildOf(scheme, implementation))
      .filter((build) => this.allows(build));
  }

  /** The scheme's implementations that have no figure at a place, and why. */
  missing(scheme: Scheme, place: Place): Missing[] {
    return this.builds(scheme, place.target).flatMap((build): Missing[] => {
      const isIt = (point: Point) => isSameBuild(point, build) && isAt(point, place);
      if (this.figures.some(isIt)) return [];
      const refusal = lengthRefusal(scheme, this.conditions.bytes, this.conditions.ad);
      if (refusal) return [{ ...build, reason: 'does-not-fit', message: refusal, refutes: false }];
      const { reason = 'not-measured', message = '', refutes = false } = this.gaps.find(isIt) ?? {};
      return [{ ...build, reason, message, refutes }];
    });
  }

  /** Every bare core, at the chosen clock unless that is a chip's. */
  everyCore(): Place[] {
    const mhz = isOnChip(this.conditions) ? null : this.mhz;
    return this.catalogue.cores.map(({ name }) => this.catalogue.place(name, mhz));
  }

  /** The conditions' core, its chips, and the users' own chips that have figures with it. */
  coreAndChips(): Place[] {
    const { catalogue, conditions } = this;
    const shipped = catalogue.simulated
      .filter(({ core }) => core === conditions.core)
      .map(({ name }) => catalogue.place(name, name === conditions.target ? this.mhz : null));
    const own = [...this.figures, ...this.gaps].filter(
      ({ core, target }) => core === conditions.core && !catalogue.shipped(target),
    );
    return [...shipped, ...placesOf(own)];
  }

  /** Such as "ATmega128, estimated at 16 MHz, -O2". */
  setting(metric = this.metric, where = this.where(metric)): string {
    const hasSetup = !metric.isSize && this.figures.some((figure) => figure.setup_cycles);
    const setup = hasSetup ? '; ours include key set-up' : '';
    const { kind, operation, opt } = this.conditions;
    const varies = !metric.isSize && this.catalogue.operation(kind, operation)?.varies;
    return `${where}, -${opt}${setup}${varies ? '; the median over seeded inputs' : ''}`;
  }

  private where({ clocked }: Metric): string {
    const title = this.catalogue.placeTitle(this.conditions);
    if (!clocked) return title;
    return `${title}, estimated${isOnChip(this.conditions) ? '' : ` at ${megahertz(this.mhz)}`}`;
  }

  /** NIST's title comes first, since it measured earlier versions of some of our schemes. */
  title(figure: AnyFigure): string {
    return ('title' in figure && figure.title) || this.catalogue.title(figure.scheme);
  }

  /** Our build, or where a published figure comes from. */
  variant(figure: AnyFigure): string {
    if (figure.accuracy !== 'published') return this.catalogue.build(figure);
    const part = figure.part !== figure.target && this.catalogue.part(figure.part)?.title;
    const setup = figure.includes_setup ? '' : 'no key set-up';
    return [figure.source, figure.variant, part, setup].filter(Boolean).join(' · ');
  }

  isContender(figure: AnyFigure): boolean {
    if (figure.accuracy === 'published' || isUnconfirmed(figure)) return false;
    return !this.catalogue.isBroken(figure.scheme);
  }

  citation({ paper }: PublishedFigure): string {
    return this.loaded.published.papers.find(({ id }) => id === paper)?.authors ?? paper;
  }

  mark(figure: AnyFigure, reading: string) {
    const { scheme, accuracy } = figure;
    const title = this.title(figure);
    const isOurs = figure.accuracy !== 'published';
    const mark: Mark = {
      label: `${title} ${isOurs ? this.variant(figure) : figure.source}`,
      colour: this.catalogue.colour(scheme),
      accuracy,
      description: `${title} ${this.variant(figure)}: ${reading} (${accuracy})`,
      href: linkTo(figure),
    };
    return withStanding(isOurs ? withCheck(mark, figure) : mark, this.catalogue, scheme);
  }

  /** With the sound schemes first. */
  table<Row extends { item: AnyFigure }>(rows: Row[], columns: Record<string, (row: Row) => Cell>) {
    return tableOf<Row>(
      soundFirst(this.catalogue, rows, ({ item }) => item.scheme),
      { ...this.columns, ...columns },
      ({ item }) => linkTo(item),
      ({ item }) => aboutLink(this.catalogue, item.scheme),
    );
  }

  /** The columns that every table starts with. They say enough for an export to stand alone. */
  private get columns() {
    return {
      Scheme: (it: { item: AnyFigure }) => this.title(it.item),
      Implementation: (it: { item: AnyFigure }) => this.variant(it.item),
      ...standingColumn<{ item: AnyFigure }>(this.catalogue, ({ item }) => item.scheme),
      Target: () => this.catalogue.placeTitle(this.conditions),
      Operation: (it: { item: AnyFigure }) => it.item.operation,
      'Message bytes': (it: { item: AnyFigure }) => it.item.message_bytes,
      'AD bytes': (it: { item: AnyFigure }) => it.item.ad_bytes,
      ...(this.conditions.output && { 'Output bytes': () => this.conditions.output }),
      Level: ({ item }: { item: AnyFigure }) => (item.accuracy === 'published' ? null : item.opt),
      Accuracy: (it: { item: AnyFigure }) => it.item.accuracy,
      ...checkColumn<{ item: AnyFigure }>(
        this.here.map((item) => ({ item })),
        ({ item }) => (item.accuracy === 'published' ? undefined : item),
      ),
    };
  }

  /** The metric's heading, with the clock that it assumes. */
  get heading(): string {
    return this.metric.heading + (this.metric.clocked ? ` at ${megahertz(this.mhz)}` : '');
  }
}

export function linkTo(figure: AnyFigure): string | undefined {
  return figure.accuracy === 'published' ? undefined : href(`result/${figure.id}`);
}
