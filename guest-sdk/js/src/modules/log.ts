// The rest of the log is `console`.

import { note } from "../runtime/marks";

/** Notes where the code is, to be shown if this call then fails. The last one counts, and an empty one clears it. */
export function mark(place: string): void {
  note(place);
}
