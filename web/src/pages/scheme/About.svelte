<!-- @component What a scheme is and where it stands, and the pages that go further. -->
<script lang="ts">
  import { IS_STATIC } from '../../api/mode';
  import { BROWSABLE } from '../../ciphers/browsable';
  import type { Catalogue } from '../../figures/catalogue';
  import { count, figure } from '../../format/numbers';
  import { raisePowers } from '../../format/words';
  import Facts from '../../ui/Facts.svelte';
  import Notice from '../../ui/Notice.svelte';
  import PageHeading from '../../ui/PageHeading.svelte';
  import StandingBadge from '../../ui/StandingBadge.svelte';
  import { href } from '../../url/href';
  import type { BuiltIn } from './scheme';

  let { scheme, catalogue }: { scheme: BuiltIn; catalogue: Catalogue } = $props();

  const STANDS: Partial<Record<BuiltIn['standing'], string>> = {
    finalist: 'It reached the last round of NIST’s competition, but is no standard.',
    candidate: 'It was analysed in NIST’s competition, but is no standard.',
    research: 'It is no standard, and has had less analysis than one.',
  };

  const kind = $derived(catalogue.kind(scheme.kind)!);
  const { security } = $derived(scheme);
  const isBroken = $derived(scheme.standing === 'broken');
  const claim = $derived(
    security
      ? raisePowers(security.claim)
      : scheme.security_bits && !isBroken
        ? count(scheme.security_bits, 'bit')
        : null,
  );
  const keySizes = $derived(
    Object.entries(scheme.public_key_sizes)
      .map(([name, bytes]) => `${figure(bytes)}-byte ${name}`)
      .join(', '),
  );
  const kinds = $derived(Object.keys(scheme.operations_by_kind));
  const sizes = $derived(
    Object.entries({
      key: scheme.key_bytes,
      nonce: scheme.nonce_bytes,
      [kind.fixed_output_noun]: scheme.output_bytes,
    })
      .filter(([, bytes]) => bytes)
      .map(([name, bytes]) => `${8 * bytes}-bit ${name}`)
      .join(', '),
  );
</script>

{#if isBroken}
  <Notice tone="bad" help="reference/schemes#where-each-scheme-stands">
    <strong>This scheme is broken. Do not ship it.</strong>
    {scheme.summary}
  </Notice>
{:else if security?.weak}
  <Notice tone="warn">
    <strong>Do not choose it for its speed or size alone.</strong>
    {raisePowers(security.weak)}
  </Notice>
{/if}
<div class="row spread">
  <PageHeading title={scheme.title}>
    <StandingBadge standing={scheme.standing} weak={security?.weak} />
    {STANDS[scheme.standing]}
  </PageHeading>
  <div class="row">
    <a class="button" href={href('compare', { kind: kinds[0]! })}>Compare it</a>
    {#if BROWSABLE.some(({ name }) => name === scheme.name)}
      <a class="button" href={href('vectors', { scheme: scheme.name })}>Try its vectors</a>
    {/if}
    {#if !IS_STATIC}
      <a class="button" href={href('editor', { from: `${scheme.name}/ref` })}>Open in the editor</a>
    {/if}
  </div>
</div>
<div class="card stack tight">
  {#if !isBroken}<p>{scheme.summary}</p>{/if}
  <Facts
    facts={[
      ['Kind', kinds.map((it) => catalogue.kind(it)!.title).join('; ')],
      ['Designers', scheme.designers],
      ['Sizes', keySizes || sizes || 'An output of any length'],
      ['Claimed security', claim],
      ['Data limit', scheme.data_limit && raisePowers(scheme.data_limit)],
      ['A repeated nonce', security?.repeated_nonce ?? scheme.mac?.repeated_nonce],
      ['Caveat', scheme.mac?.caveat],
      ['Source', security?.source],
      ['Known answers', scheme.official_vectors ? 'The official file' : 'Our own pinned set'],
    ]}
  />
  {#if security?.attacks?.length}
    <h2>Known attacks</h2>
    <ul class="plain ruled small">
      {#each security.attacks as { result, source } (result)}
        <li>{raisePowers(result)} <span class="muted">{source}.</span></li>
      {/each}
    </ul>
  {/if}
</div>
