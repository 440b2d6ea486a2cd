/** What the user can do to a live handshake. A list of moves repeats a whole session. */

export type Move =
  | 'deliver'
  | 'drop'
  | 'corrupt'
  | 'timeout'
  | 'record'
  | 'finish'
  /** Sends again the frame of the event with this index. */
  | `replay${number}`;

export const MOST_MOVES = 200;

export const isMove = (text: string): text is Move =>
  /^(deliver|drop|corrupt|timeout|record|finish|replay\d{1,4})$/.test(text);
