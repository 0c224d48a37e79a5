import { field, resource } from "caffeine";

/** The test writes a cue, and reads the answer. */
export const Script = resource("Script", { cue: field.text(256), answer: field.text(1024) }, { view: true });
