/** The built-in schemes and the uploaded ones, as one list. */
import type { CatalogueData, Upload } from '../api/types';

type BuiltIn = CatalogueData['schemes'][number];

export interface Implementation {
  name: string;
  summary: string;
  targets: string[];
  /** An upload has its kind's interface only, even where our own code offers more. */
  operations: string[];
  uploadId?: string;
}

export interface Scheme extends Omit<
  BuiltIn,
  'standing' | 'implementations' | 'designers' | 'official_vectors'
> {
  standing: BuiltIn['standing'] | 'upload';
  implementations: Implementation[];
}

/** From the name alone, so that no other upload changes it; and clear of the first built-in ones. */
function colourOf(name: string): number {
  return 18 + ([...name].reduce((sum, letter) => sum + letter.codePointAt(0)!, 0) % 6);
}

/** `uploads` is newest first, and an implementation belongs to the newest upload that has it. */
export function mergeSchemes(data: CatalogueData, uploads: Upload[]): Scheme[] {
  const schemes: Scheme[] = data.schemes.map((it) => ({
    ...it,
    implementations: it.implementations.map((each) => ({ ...each, operations: it.operations })),
  }));
  const targets = data.targets.map(({ name }) => name);
  for (const upload of uploads) {
    for (const {
      scheme: name,
      implementation,
      kind,
      key_bytes,
      nonce_bytes,
      output_bytes,
    } of upload.implementations) {
      const operations = data.kinds.find((it) => it.name === kind)?.upload_operations ?? [];
      let scheme = schemes.find((it) => it.name === name && it.kind === kind);
      if (!scheme) {
        scheme = {
          ...{ name, title: name, kind, key_bytes, nonce_bytes, output_bytes },
          ...{ standing: 'upload', summary: '', security_bits: null, data_limit: null },
          mac: null,
          colour: colourOf(name),
          operations,
          implementations: [],
        };
        schemes.push(scheme);
      }
      if (scheme.implementations.some((it) => it.name === implementation)) continue;
      const summary = `Version ${upload.version} of the upload ${upload.name}.`;
      scheme.implementations.push({
        name: implementation,
        summary,
        targets,
        operations,
        uploadId: upload.id,
      });
    }
  }
  return schemes;
}

export function implementationsOn(
  scheme: Scheme,
  target: string,
  operation: string,
): Implementation[] {
  return scheme.implementations.filter(
    (it) => it.targets.includes(target) && it.operations.includes(operation),
  );
}
