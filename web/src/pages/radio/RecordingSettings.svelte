<!-- @component How a recording is to be read: what its files do not say, and what they may not. -->
<script lang="ts">
  import { MODULATIONS, PHYS } from '../../radio/links';
  import type { Recording } from '../../radio/recording-files';
  import { SAMPLE_TYPES, type Phy } from '../../radio/types';
  import Select from '../../ui/Select.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { MEGA_FIELDS, readMega, settingsOf, type Choices } from './recording-choices';

  let { recording, choices = $bindable() }: { recording: Recording; choices: Choices } = $props();

  const settings = $derived(settingsOf(recording, choices));
  const channels = $derived(recording.layout?.channels ?? 1);
  const usualRate = $derived(settings.phy === '80211a' ? '20' : undefined);

  const optionsOf = <T extends string>(labels: Record<T, string>) =>
    Object.entries<string>(labels).map(([value, label]) => ({ value: value as T, label }));
  const toChooseFrom = <T extends string>(values: readonly T[]) => [
    { value: '' as const, label: 'Choose…' },
    ...values.map((value) => ({ value, label: value })),
  ];
</script>

{#snippet toggle(name: 'crc' | 'scramble', label: string)}
  <Select
    {label}
    value={settings[name] ? 'on' : 'off'}
    options={optionsOf({ on: 'On', off: 'Off' })}
    onchange={(value) => (choices.waveform[name] = value === 'on')}
  />
{/snippet}

{#snippet mega(name: keyof typeof MEGA_FIELDS, placeholder: string)}
  {const read = $derived(readMega(choices[name])?.value)}
  <TextField
    hint={read === undefined || read === Number(choices[name]) ? undefined : `= ${read}`}
    label={MEGA_FIELDS[name]}
    value={choices[name]}
    {placeholder}
    onchange={(event) => (choices[name] = event.currentTarget.value)}
  />
{/snippet}

<div class="fields">
  {#if !recording.sampleType}
    <Select
      label="Sample type"
      value={choices.sampleType}
      options={toChooseFrom(SAMPLE_TYPES)}
      onchange={(type) => (choices.sampleType = type)}
    />
  {/if}
  {#if channels > 1}
    <Select
      label="Recorded channel"
      value={choices.channel}
      options={toChooseFrom(Array.from({ length: channels }, (_, channel) => `${channel}`))}
      onchange={(channel) => (choices.channel = channel)}
    />
  {/if}
  <Select
    label="Read as"
    value={settings.phy}
    options={optionsOf<Phy>(PHYS)}
    onchange={(phy) => (choices.waveform.phy = phy)}
  />
  {#if settings.phy === 'gnuradio'}
    <Select
      label="Payload"
      value={settings.rate}
      options={optionsOf<string>(MODULATIONS)}
      onchange={(rate) => (choices.waveform.rate = rate)}
    />
    {@render toggle('crc', 'CRC-32')}
    {@render toggle('scramble', 'Scrambling')}
    <Select
      label="Pilots"
      value={settings.pilots}
      options={optionsOf({ fixed: 'Fixed', polarity: 'Polarity' })}
      onchange={(pilots) => (choices.waveform.pilots = pilots)}
    />
  {/if}
  {#if !recording.sampleRate}{@render mega('sampleRate', usualRate ?? 'any')}{/if}
  {@render mega('signalRate', usualRate ?? 'as recorded')}
  {@render mega('offset', '0')}
  <Select
    label="I and Q"
    value={choices.swapIq ? 'swapped' : 'recorded'}
    options={optionsOf({ recorded: 'As recorded', swapped: 'Swapped' })}
    onchange={(order) => (choices.swapIq = order === 'swapped')}
  />
</div>
