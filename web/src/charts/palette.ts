const SERIES_COLOURS = 12;

/** The colour of a scheme's stable index. The second time round, the hues differ in lightness. */
export function seriesColour(index: number): string {
  const hue = `var(--series-${index % SERIES_COLOURS})`;
  const isSecondRound = Math.floor(index / SERIES_COLOURS) % 2 === 1;
  return isSecondRound ? `color-mix(in srgb, ${hue} 55%, var(--ink))` : hue;
}

/** Blue below 1 and orange above, at full strength eight times away. */
export function ratioColour(ratio: number): string {
  const strength = Math.min(1, Math.abs(Math.log2(ratio)) / 3);
  const end = ratio < 1 ? 'var(--cheaper)' : 'var(--dearer)';
  return `color-mix(in srgb, ${end} ${Math.round(strength * 100)}%, var(--sunken))`;
}
