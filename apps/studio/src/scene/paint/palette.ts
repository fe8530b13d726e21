import { Color, LinearSRGBColorSpace } from "three";
import { colourOf } from "../../ui/theme";

interface Resolved {
  readonly style: string;
  readonly rgb: Color;
  /** For three's own use, which converts it on the way to the screen. */
  readonly managed: Color;
}

const known = new Map<string, Resolved>();

/** For when the theme has changed. */
export const forgetColours = (): void => known.clear();

function resolve(colour: string): Resolved {
  let found = known.get(colour);
  if (!found) {
    const style = colour.startsWith("#") ? colour : colourOf(colour);
    // The shaders write these values as they are, so they are read without any conversion.
    found = { style, rgb: new Color().setStyle(style, LinearSRGBColorSpace), managed: new Color(style) };
    known.set(colour, found);
  }
  return found;
}

export const styleOf = (colour: string): string => resolve(colour).style;
export const rgbOf = (colour: string): Color => resolve(colour).rgb;
export const managedColourOf = (colour: string): Color => resolve(colour).managed;
