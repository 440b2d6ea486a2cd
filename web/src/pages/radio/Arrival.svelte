<!-- @component What came out of the last packet, and the errors since the setup last changed. -->
<script lang="ts">
  import { count, figure, percent } from '../../format/numbers';
  import type { Packet } from '../../radio/packet';
  import Badge from '../../ui/Badge.svelte';
  import Stats from '../../ui/Stats.svelte';
  import type { Tone } from '../../ui/tone';
  import type { LiveLink } from './live-link.svelte';

  let { packet, totals, hasTag }: { packet: Packet; totals: LiveLink['totals']; hasTag: boolean } =
    $props();

  const { arrival } = $derived(packet);
  const [verdict, tone, text] = $derived.by((): [string, Tone, string] => {
    if (!arrival) return ['Lost', 'warn', 'The receiver found no preamble or header.'];
    if (arrival.message === null) {
      return [
        'Tag refused',
        'bad',
        `${count(arrival.bitErrors, 'wrong bit')}, so the cipher gives nothing out.`,
      ];
    }
    if (hasTag) return ['Tag accepted', 'good', arrival.message];
    return arrival.crcOk
      ? ['CRC good', 'good', arrival.message]
      : ['CRC bad', 'bad', arrival.message];
  });
  const stats = $derived([
    {
      label: 'EVM',
      value: totals.found
        ? `${(10 * Math.log10(totals.errorPower / totals.found)).toFixed(1)} dB`
        : '–',
      note: 'against the points sent',
    },
    {
      label: 'Bit errors',
      value: totals.bits ? percent(totals.bitErrors / totals.bits) : '–',
      note: `${figure(totals.bitErrors)} of ${figure(totals.bits)}`,
    },
    {
      label: 'Packet errors',
      value: percent(1 - totals.intact / totals.packets),
      note: `${figure(totals.packets - totals.intact)} of ${figure(totals.packets)}`,
    },
    {
      label: 'The receiver measures',
      value: arrival ? `${arrival.snrDb.toFixed(1)} dB` : '–',
      note: arrival ? `and ${arrival.frequencyOffset.toFixed(2)} spacings` : 'nothing',
    },
  ]);
</script>

<p role="group" aria-label="The message coming out">
  <Badge text={verdict} {tone} />
  <span class={arrival?.message == null ? 'muted small' : 'mono'}>{text}</span>
</p>
<Stats {stats} />

<style>
  /* One line, or the page would jump with each verdict. */
  p {
    height: 2.4rem;
    padding: 0.4rem 0.6rem;
    overflow: hidden;
    border-radius: var(--radius);
    background: var(--sunken);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  @media (max-width: 40rem) {
    p {
      height: 3.9rem;
      white-space: normal;
    }
  }
</style>
