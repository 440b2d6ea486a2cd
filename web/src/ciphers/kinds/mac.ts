/** Message authentication codes, in our interface with its key set-up. */
import type { Kind } from '../kind';
import { everyLength } from '../vector';

export const KIND: Kind = {
  name: 'mac',
  aNoun: 'a MAC',
  isCheckedByRepeating: true,
  layout: {
    written: { Key: 'key', Nonce: 'nonce', Msg: 'message', Tag: 'output' },
    output: { Tag: ['mac'] },
    without: ['CT', 'MD'],
    needed: ['Key'],
  },
  knownAnswerInputs: everyLength,

  compute({ call, at, bytes }) {
    call('crypto_mac_setup', at.context, at.key);
    call('crypto_mac', at.context, at.output, at.input, bytes.input, at.nonce);
  },
};
