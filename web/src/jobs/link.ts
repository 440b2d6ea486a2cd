import type { JobRequest } from '../api/types';
import { distinct } from '../figures/catalogue';
import { href } from '../url/href';
import { someOf } from '../url/query';

/** The job form, filled in to measure every implementation of a request's schemes. */
export function jobFormLink(request: JobRequest): string {
  const fields = {
    upload: request.upload_id,
    schemes: someOf<string>([]).format(
      distinct((request.scheme ?? []).map((name) => name.split('/')[0]!)),
    ),
    targets: request.targets.join(),
    operation: request.operation,
    bytes: request.message_bytes?.join(),
    ad: request.ad_bytes?.join(),
    opt: request.opt?.join(),
  };
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return href('jobs', Object.fromEntries(given));
}
