/** Fetches a scheme's WebAssembly on its first use. */
import { Cipher } from './cipher';
import { SCHEMES } from './scheme';

const addresses = import.meta.glob<string>('../../../wasm/dist/ciphers/*.wasm', {
  eager: true,
  query: '?url',
  import: 'default',
});
const loaded = new Map<string, Cipher>();

export async function cipherNamed(name: string): Promise<Cipher> {
  if (!loaded.has(name)) {
    const scheme = SCHEMES.find((scheme) => scheme.name === name)!;
    const response = await fetch(addresses[`../../../wasm/dist/ciphers/${name}.wasm`]!).catch(
      () => null,
    );
    if (!response?.ok) throw new Error(`The code of ${scheme.title} could not be loaded.`);
    loaded.set(name, await Cipher.load(scheme, await response.arrayBuffer()));
  }
  return loaded.get(name)!;
}
