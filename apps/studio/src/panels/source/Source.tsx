export const Source = () => null;
