/** Short names for the types that `npm run api-types` generates. */
import type { components, operations } from './schema';

type Schemas = components['schemas'];

export type Accepted = Schemas['Accepted'];
export type Activity = Schemas['Activity'];
export type ToolOnItsWay = Schemas['ToolOnItsWay'];
export type CallNode = Schemas['CallNode'];
export type CatalogueData = Schemas['Catalogue'];
export type BoardCheck = Schemas['BoardCheck'];
export type CheckedFigure = Schemas['CheckedFigure'];
export type Chip = Schemas['Chip'];
export type ChipFigure = Schemas['ChipFigure'];
export type ChipInFull = Schemas['ChipInFull'];
export type Chips = Schemas['Chips'];
export type CurrentLeak = Schemas['CurrentLeak'];
export type FieldStudy = Schemas['FieldStudy'];
export type Figure = Schemas['Figure'];
export type Figures = Schemas['Figures'];
export type FilledPlace = Schemas['OnScreen']['place'];
export type Filling = Schemas['Filling'];
export type Found = Schemas['Found'];
export type Gap = Schemas['Gap'];
export type Hardware = Schemas['Hardware'];
export type SynthesisRequest = Schemas['SynthesisRequest'];
export type Instruction = Schemas['InstructionCost'];
export type Job = Schemas['Job'];
export type JobRequest = Schemas['JobRequest'];
export type JobSummary = Schemas['JobSummary'];
export type Kind = Schemas['Kind'];
export type Leak = Schemas['Leak'];
export type LeakFinding = Schemas['LeakFinding'];
export type LogLine = Schemas['LogLine'];
export type MacSecurity = Schemas['MacSecurity'];
export type ModelError = Schemas['ModelError'];
export type NewUpload = Schemas['NewUpload'];
export type Operation = Schemas['Operation'];
export type OwnChip = Schemas['OwnChip'];
export type Part = Schemas['Part'];
export type Profile = Schemas['Profile'];
export type ReproducedRow = Schemas['ReproducedRow'];
export type Reproduction = Schemas['Reproduction'];
export type Result = Schemas['Result'];
export type ResultInFull = Schemas['ResultInFull'];
export type Session = Schemas['SessionState'];
export type Target = Schemas['Target'];
export type Upload = Schemas['Upload'];
export type UploadInFull = Schemas['UploadInFull'];
export type Witness = Schemas['Witness'];
export type Workforce = Schemas['Workforce'];

/** What was asked for, which figures and gaps have in common. */
export type Point = Omit<Gap, 'reason' | 'message' | 'refutes'>;
/** What tells one body of code from another. Two people's uploads may have the same names. */
export type Build = Pick<Point, 'scheme' | 'implementation'> & { upload_id?: string | null };

/** The document makes a field optional if it has a default; the server always sends it. */
export type PublishedFigure = Required<Schemas['PublishedFigure']>;
export type Published = Omit<Schemas['Published'], 'figures'> & { figures: PublishedFigure[] };

type FigureQuery = NonNullable<operations['list_figures']['parameters']['query']>;
export type FigureFilter = { [Name in keyof FigureQuery]: NonNullable<FigureQuery[Name]>[number] };
