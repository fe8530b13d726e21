export const Entities = () => null;
