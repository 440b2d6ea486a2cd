export const FAMILIES = { xc3s: 'Spartan-3', ecp5: 'ECP5' } as const;

export const designName = (design: { scheme: string; title: string; cores: number }) =>
  design.scheme === 'aes128'
    ? design.title
    : `${design.title}, ${design.cores} ${design.cores === 1 ? 'core' : 'cores'}`;
