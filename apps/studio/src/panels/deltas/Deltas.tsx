export const Deltas = () => null;
