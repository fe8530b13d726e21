export { packEvents, unpackEvents } from "./packing/pack-events";
