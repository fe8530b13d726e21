import { useThree } from "@react-three/fiber";
import { type DependencyList, useLayoutEffect, useMemo } from "react";
import { Color } from "three";
import { useStudio } from "../../bindings/use-studio";
import { colourOf } from "../../ui/theme";
import { useValue } from "../../ui/use-value";

/** Makes a geometry, texture or material, and frees its graphics memory when it is replaced or no longer shown. */
export function useDisposable<Resource extends { dispose(): void }>(
  make: () => Resource,
  dependencies: DependencyList,
): Resource {
  const invalidate = useThree((state) => state.invalidate);
  // biome-ignore lint/correctness/useExhaustiveDependencies: they are the caller's
  const resource = useMemo(make, dependencies);
  useLayoutEffect(() => {
    invalidate();
    return () => resource.dispose();
  }, [resource, invalidate]);
  return resource;
}

/** Gives the colour of a token of tokens.css. It is another function after a change of theme. */
export function useTokenColours(): (token: string) => Color {
  const theme = useValue(useStudio().shell.theme$);
  return useMemo(() => {
    const colours = new Map<string, Color>();
    return (token) => {
      const key = `${theme} ${token}`;
      const colour = colours.get(key) ?? new Color(colourOf(token));
      colours.set(key, colour);
      return colour;
    };
  }, [theme]);
}
