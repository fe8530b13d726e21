import { type Link, playerRenamer } from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";

/** Replaces players' names in all that the link itself says. */
export async function withoutNames(link: Link, recording: Recording): Promise<Link> {
  const rename = await playerRenamer(recording);
  const { data, view } = link;
  return {
    ...link,
    data: {
      ...data,
      name: data.name && rename(data.name),
      inputs: data.inputs?.map((input) => ({ ...input, name: rename(input.name) })),
    },
    view: {
      ...view,
      note: view.note && rename(view.note),
      filters: Object.fromEntries(Object.entries(view.filters).map(([list, text]) => [list, rename(text)])),
    },
    // A pin with a name in it would give the name away, and with another it would not hold.
    pins: link.pins.filter((pin) => rename(JSON.stringify(pin.value)) === JSON.stringify(pin.value)),
    notes: link.notes.map((note) => ({
      ...note,
      text: rename(note.text),
      author: note.author && rename(note.author),
    })),
  };
}
