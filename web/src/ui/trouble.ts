/** The section of the manual that explains what goes wrong on the page on show. */
import { createContext } from 'svelte';

export const [troubleSection, setTroubleSection] = createContext<() => string>();
