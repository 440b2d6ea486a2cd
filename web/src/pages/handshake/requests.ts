/** Turns the form into jobs. */
import type { Catalogue } from '../../figures/catalogue';
import { SAME_CORE, type Values } from './state';
import type { HandshakeRequest, Protocol } from './stored';

const COMPARED_SCHEMES = ['ace', 'spix', 'wage', 'ascon-aead128'];
const COMPARED_LINKS = ['paper', '80211a/6'];

function linkNamed(name: string) {
  const [phy, rate] = name.split('/');
  return { phy, rate };
}

export function requestOf(
  catalogue: Catalogue,
  protocol: Protocol,
  values: Values,
  secrets: Record<string, string>,
): HandshakeRequest {
  const choices = {
    ...secrets,
    scheme: values.scheme,
    profile: values.profile === 'usual' ? '' : values.profile,
  };
  const taken = Object.entries(choices).filter(
    ([name, value]) => value && protocol.takes.includes(name),
  );
  const builds = catalogue.scheme(values.scheme)?.implementations ?? [];
  const isUpload = protocol.takes.includes('scheme') && builds.every(({ uploadId }) => uploadId);
  return {
    protocol: protocol.name,
    ...Object.fromEntries(taken),
    upload_id: isUpload ? builds[0]?.uploadId : undefined,
    target: values.client,
    server_target: values.server === SAME_CORE ? undefined : values.server,
    ...linkNamed(values.link),
    sample_rate: (values.link.startsWith('gnuradio') && values.sampleRate) || undefined,
    snr_db: values.snrs.length ? values.snrs : undefined,
    runs: values.runs,
    seed: values.seed,
    clock_mhz: values.mhz ?? undefined,
  };
}

/** The paper's schemes and the standards, over a slow link and a fast one. */
export function comparisonSet(protocols: Protocol[], target: string): HandshakeRequest[] {
  return protocols.flatMap(({ name, takes }) =>
    (takes.includes('scheme') ? COMPARED_SCHEMES : [undefined]).flatMap((scheme) =>
      COMPARED_LINKS.map((link) => ({ protocol: name, scheme, target, ...linkNamed(link) })),
    ),
  );
}
