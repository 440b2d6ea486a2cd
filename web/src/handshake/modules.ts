/** The handshakes that `wasm/ciphers/build_handshakes.py` compiled. */

const addresses = import.meta.glob<string>('../../../wasm/dist/handshakes/*.wasm', {
  eager: true,
  query: '?url',
  import: 'default',
});

export const MODULES = Object.entries(addresses).map(([path, address]) => {
  const [protocol, scheme, construction] = path.split('/').at(-1)!.split('.');
  return { protocol: protocol!, scheme: scheme!, construction: construction!, address };
});

const compiled = new Map<string, WebAssembly.Module>();

export async function moduleFor(protocol: string, scheme: string): Promise<WebAssembly.Module> {
  const { address } = MODULES.find((it) => it.protocol === protocol && it.scheme === scheme)!;
  if (!compiled.has(address)) {
    const response = await fetch(address).catch(() => null);
    if (!response?.ok) throw new Error('The code of this handshake could not be loaded.');
    compiled.set(address, await WebAssembly.compile(await response.arrayBuffer()));
  }
  return compiled.get(address)!;
}
