<!-- @component Runs one public-key operation on a valid record, a hard case, or typed inputs. -->
<script lang="ts">
  import { flipBit, toUpperHex } from '../../ciphers/bytes';
  import { CipherWorker } from '../../ciphers/cipher-worker';
  import { laidOver } from '../../ciphers/public-key/records';
  import type { PublicKeyScheme } from '../../ciphers/public-key/scheme';
  import { NO_INPUTS, type InputName } from '../../ciphers/vector';
  import { count } from '../../format/numbers';
  import { capitalised } from '../../format/words';
  import CopyButton from '../../ui/CopyButton.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import Hex from './Hex.svelte';
  import { readField } from './playground-inputs';
  import { NO_TYPED_INPUTS, type View } from './state';

  let { scheme, view }: { scheme: PublicKeyScheme; view: View } = $props();

  const MAIN_OUTPUTS: Record<string, string> = {
    keygen: 'public key',
    agree: 'shared secret',
    sign: 'signature',
    encapsulate: 'ciphertext',
    decapsulate: 'shared secret',
  };
  const worker = new CipherWorker();

  const operation = $derived(
    scheme.operations.find(({ name }) => name === view.values.operation) ?? scheme.operations[0]!,
  );
  const cases = $derived(scheme.vectors.cases.filter((it) => it.operation === operation.name));
  const hard = $derived(cases.find(({ note }) => note === view.values.record));
  const subject = $derived(`${scheme.name} ${operation.name}`);

  const seeded = latest(async () => ({
    subject,
    inputs: await worker.run(scheme.name, 'validInputs', [operation.name]),
  }));
  const fields = $derived.by(() => {
    if (seeded.value?.subject !== subject) return [];
    const start = hard ? laidOver(seeded.value.inputs, hard) : seeded.value.inputs;
    return operation.inputs.map(({ field, noun, bytes }) => {
      const text = view.values[typedAs(field)] ?? toUpperHex(start[field]);
      return { ...readField(field, capitalised(noun), text, true, bytes ?? undefined), field };
    });
  });
  const outcome = latest(async () => {
    if (!fields.length || fields.some(({ problem }) => problem)) return undefined;
    const inputs = {
      ...NO_INPUTS,
      ...Object.fromEntries(fields.map((it) => [it.field, it.bytes])),
    };
    return { subject, ...(await worker.run(scheme.name, 'run', [operation.name, inputs])) };
  });
  const error = $derived(seeded.error || outcome.error);

  /** `ad` cannot be left open in a link, as a signature must be. */
  const typedAs = (field: InputName) => (field === 'ad' ? 'signature' : field);
</script>

<Section title="Try it" note="Use only keys that protect nothing: a link to this page holds them.">
  <div class="fields">
    <Select
      label="Operation"
      value={operation.name}
      options={scheme.operations.map(({ name }) => ({ value: name, label: name }))}
      onchange={(name) => view.set({ ...NO_TYPED_INPUTS, operation: name })}
    />
    {#if cases.length}
      <Select
        label="Start from"
        value={hard?.note ?? ''}
        options={[
          { value: '', label: 'Valid inputs' },
          ...cases.map(({ note }) => ({ value: note, label: capitalised(note) })),
        ]}
        onchange={(record) => view.set({ ...NO_TYPED_INPUTS, record })}
      />
    {/if}
  </div>
  <div class="stack tight">
    {#each fields as { field, label, text, bytes, problem } (field)}
      <div class="input">
        <TextField
          class="mono"
          {label}
          value={text}
          {problem}
          oninput={({ currentTarget }) =>
            view.set({ [typedAs(field)]: currentTarget.value }, { replace: true })}
        />
        <button
          class="quiet"
          aria-label="Flip a bit: {label}"
          disabled={!bytes.length}
          onclick={() => view.set({ [typedAs(field)]: toUpperHex(flipBit(bytes, 4)) })}
        >
          Flip a bit
        </button>
      </div>
    {/each}
  </div>

  {#if error}
    <Notice tone="bad">{error}</Notice>
  {:else if outcome.value?.subject === subject}
    {#each Object.entries(outcome.value.outputs ?? {}) as [name, bytes] (name)}
      {const title = $derived(
        capitalised((name === 'output' && MAIN_OUTPUTS[operation.name]) || name),
      )}
      {#if bytes.length}
        <div class="output" role="group" aria-label={title}>
          <div class="row spread">
            <span class="label">{title}, {count(bytes.length, 'byte')}</span>
            <CopyButton label="Copy hex" text={() => toUpperHex(bytes)} />
          </div>
          <Hex {bytes} />
        </div>
      {:else}
        <Notice tone="good"><strong>Accepted.</strong> The signature is valid.</Notice>
      {/if}
    {:else}
      <Notice tone="bad" help="">{operation.refusal}</Notice>
    {/each}
    {#if operation.name === 'decapsulate' && outcome.value.outputs}
      <p class="small muted">An altered ciphertext gives an unrelated secret, and no error.</p>
    {/if}
  {/if}
</Section>

<style>
  .input {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 0.5rem;
  }
  .input button {
    margin-top: 1.35rem;
  }
  .output {
    padding: 0.5rem 0.75rem 0.65rem;
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
