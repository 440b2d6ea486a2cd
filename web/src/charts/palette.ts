const SERIES_COLOURS = 12;

/** The colour of a scheme's stable index. Marks are also labelled, since colours come round. */
export function seriesColour(index: number): string {
  return `var(--series-${index % SERIES_COLOURS})`;
}

/** Blue below 1 and orange above, at full strength eight times away. */
export function ratioColour(ratio: number): string {
  const strength = Math.min(1, Math.abs(Math.log2(ratio)) / 3);
  const end = ratio < 1 ? 'var(--cheaper)' : 'var(--dearer)';
  return `color-mix(in srgb, ${end} ${Math.round(strength * 100)}%, var(--sunken))`;
}
