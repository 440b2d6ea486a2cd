/** Why there is no figure. */
import type { Gap } from '../api/types';

export type Reason = Gap['reason'] | 'not-measured';

export const REASONS: Record<Reason, string> = {
  failed: 'failed',
  'does-not-fit': 'does not fit',
  'not-for-this-core': 'not for this core',
  'not-measured': 'not measured',
};

export const firstLine = (message: string) => message.split('\n', 1)[0]!;
