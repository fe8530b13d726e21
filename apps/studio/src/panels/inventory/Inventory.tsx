export const Inventory = () => null;
