<!-- @component Encrypts, decrypts, hashes or tags what the user types, and tampers with it. -->
<script lang="ts">
  import { differingBits, flipBit, toUpperHex } from '../../ciphers/bytes';
  import { CipherWorker } from '../../ciphers/cipher-worker';
  import type { Scheme } from '../../ciphers/scheme';
  import { OUTPUT_BYTES } from '../../figures/kinds';
  import { count } from '../../format/numbers';
  import { action } from '../../ui/action.svelte';
  import CopyButton from '../../ui/CopyButton.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Notice from '../../ui/Notice.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import Section from '../../ui/Section.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Select from '../../ui/Select.svelte';
  import Slider from '../../ui/Slider.svelte';
  import TextField from '../../ui/TextField.svelte';
  import Hex from './Hex.svelte';
  import { bytesOf, fieldsOf, inFormat } from './playground-inputs';
  import type { Values, View } from './state';

  let { scheme, outputTitle, view }: { scheme: Scheme; outputTitle: string; view: View } = $props();

  const FLIPS = {
    output: 'Ciphertext or tag',
    message: 'Message',
    ad: 'Associated data',
    nonce: 'Nonce',
    key: 'Key',
  };
  const worker = new CipherWorker();
  const converting = action();

  const { kind } = $derived(scheme);
  const canDecrypt = $derived(Boolean(kind.decrypt));
  const decrypting = $derived(canDecrypt && view.values.direction === 'decrypt');
  const fields = $derived(fieldsOf(scheme, view.values));
  const ready = $derived(fields.every((field) => !field.problem));

  const outcome = latest(async () => {
    if (!ready) return undefined;
    const [{ name }, { flip, bit }, decrypts] = [scheme, view.values, canDecrypt];
    const inputs = { ...bytesOf(fields), outputBytes: view.values.output ?? undefined };
    const output = decrypting ? inputs.sealed : await worker.run(name, 'compute', [inputs]);
    const parts = { ...inputs, output };
    // A receiver that decrypts sees the ciphertext; the others start again from the message.
    const flippable = (Object.keys(FLIPS) as (keyof typeof FLIPS)[]).filter(
      (part) => parts[part].length && part !== (decrypts ? 'message' : 'output'),
    );
    const part = flippable.find((part) => part === flip);
    const flipped = part && {
      part,
      bits: 8 * parts[part].length,
      bit: Math.min(bit, 8 * parts[part].length - 1),
    };
    if (flipped) parts[flipped.part] = flipBit(parts[flipped.part], flipped.bit);
    const received = decrypts
      ? await worker.run(name, 'decrypt', [parts, parts.output])
      : await worker.run(name, 'compute', [parts]);
    return { name, output, flippable, flipped, parts, received };
  });

  function turn(direction: Values['direction']) {
    const sealed =
      direction === 'decrypt' && outcome.value
        ? toUpperHex(outcome.value.output)
        : view.values.sealed;
    view.set({ direction, sealed });
  }
</script>

<Section title="Try it">
  {#snippet actions()}
    {#if canDecrypt}
      <Segmented
        label="Direction"
        value={view.values.direction}
        options={[
          { value: 'encrypt', label: 'Encrypt' },
          { value: 'decrypt', label: 'Decrypt' },
        ]}
        onchange={turn}
      />
    {/if}
    {#if !kind.takesOneBlock}
      <Segmented
        label="Input format"
        value={view.values.format}
        options={[
          { value: 'text', label: 'Text' },
          { value: 'hex', label: 'Hex' },
        ]}
        onchange={(format) =>
          converting.run(async () => view.set(inFormat(scheme, view.values, format)))}
      />
    {/if}
  {/snippet}

  <div class="stack tight">
    {#each fields as { name, label, text, problem } (name)}
      <TextField
        class="mono"
        {label}
        value={text}
        {problem}
        oninput={(event) => {
          converting.problem = '';
          view.set({ [name]: event.currentTarget.value }, { replace: true });
        }}
      />
    {/each}
    {#if kind.usualOutputBytes}
      <NumberField
        label="Output (bytes)"
        value={view.values.output ?? kind.usualOutputBytes}
        quantity={OUTPUT_BYTES}
        onchange={(output) => view.set({ output })}
      />
    {/if}
    {#if converting.problem}<Notice tone="warn">{converting.problem}</Notice>{/if}
  </div>

  {#if outcome.error}
    <Notice tone="bad">{outcome.error}</Notice>
  {:else if outcome.value?.name === scheme.name}
    {const { output, flippable, flipped, parts, received } = $derived(outcome.value)}
    {#if !decrypting}
      <div class="output" role="group" aria-label={outputTitle}>
        <div class="row spread">
          <span class="label">{outputTitle}, {count(output.length, 'byte')}</span>
          <CopyButton label="Copy hex" text={() => toUpperHex(output)} />
        </div>
        <Hex bytes={output} tagBytes={canDecrypt ? scheme.sizes.output : 0} />
      </div>
    {/if}

    <div class="fields">
      <Select
        label="Flip a bit of"
        value={flipped?.part ?? 'nothing'}
        options={[
          { value: 'nothing' as const, label: 'Nothing' },
          ...flippable.map((value) => ({
            value,
            label: (value === 'ad' && kind.adNoun) || FLIPS[value],
          })),
        ]}
        onchange={(flip) => view.set({ flip, bit: 0 })}
      />
      {#if flipped}
        <Slider
          label="Bit to flip"
          value={flipped.bit}
          max={flipped.bits - 1}
          oninput={(bit) => view.set({ bit }, { replace: true })}
        />
      {/if}
    </div>
    {#if flipped}<Hex bytes={parts[flipped.part]} marked={[flipped.bit >> 3]} />{/if}

    {#if !received}
      <Notice tone="bad" help="">
        <strong>Refused.</strong> The tag does not match, so no plaintext is released.
      </Notice>
    {:else if canDecrypt}
      <Notice tone="good">
        <strong>Accepted.</strong> It decrypts to
        {#if view.values.format === 'hex'}<Hex bytes={received} />{:else}<q>
            {new TextDecoder().decode(received)}
          </q>{/if}
      </Notice>
    {:else if flipped}
      {const changed = $derived(differingBits(output, received))}
      <Notice tone={kind.isCheckedByRepeating && changed.length ? 'bad' : 'neutral'}>
        {#if kind.isCheckedByRepeating}<strong>
            {changed.length ? 'Refused.' : 'Accepted.'}
          </strong>{/if}
        {changed.length} of its {8 * output.length} bits change:
        <div><Hex bytes={received} marked={changed.map((bit) => bit >> 3)} /></div>
      </Notice>
    {/if}
  {/if}
</Section>

<style>
  .output {
    padding: 0.5rem 0.75rem 0.65rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
