import { Color, LinearSRGBColorSpace } from "three";
import { colourOf } from "../../ui/theme";

const known = new Map<string, { readonly style: string; readonly rgb: Color }>();

/** For when the theme has changed. */
export const forgetColours = (): void => known.clear();

function resolve(colour: string): { readonly style: string; readonly rgb: Color } {
  let found = known.get(colour);
  if (!found) {
    const style = colour.startsWith("#") ? colour : colourOf(colour);
    // The shaders write these values as they are, so they are read without any conversion.
    found = { style, rgb: new Color().setStyle(style, LinearSRGBColorSpace) };
    known.set(colour, found);
  }
  return found;
}

export const styleOf = (colour: string): string => resolve(colour).style;
export const rgbOf = (colour: string): Color => resolve(colour).rgb;
