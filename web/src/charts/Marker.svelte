<!-- @component A point whose shape shows its accuracy. -->
<script lang="ts">
  import { markerPath, type Accuracy } from './accuracy';

  interface Props {
    x: number;
    y: number;
    colour: string;
    accuracy: Accuracy;
    area?: number;
  }
  let { x, y, colour, accuracy, area = 48 }: Props = $props();
</script>

<path
  d={markerPath(accuracy, area)}
  transform="translate({x} {y})"
  stroke-width="1.5"
  style:stroke={colour}
  style:fill={accuracy === 'published' ? 'var(--surface)' : colour}
/>
